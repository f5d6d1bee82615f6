import asyncio
import shutil
from contextlib import AsyncExitStack

from battletable_bot.seat import play_seat
from battletable_client.table_client import SeatClient
from tests.support.running_server import running_server
from tests.support.tables import connected, following, new_table, running, until


async def test_an_accepted_answer_that_the_server_lost_is_given_again(tmp_path):
    """The server comes back with an older copy of its journal, as after a power cut."""
    live, older = tmp_path / "live", tmp_path / "older"
    asked, may_answer = [], asyncio.Event()

    async def decide(player):
        asked.append(player.update.prompt.id)
        await may_answer.wait()
        return 1

    class DeafAfterAnswering(SeatClient):
        """The update that follows the answer is lost with the server."""

        answers = 0

        async def answer(self, prompt, option_id):
            await super().answer(prompt, option_id)
            self.answers += 1

        def _take_in(self, news):
            lost = may_answer.is_set() and getattr(news, "revision", 0) > 1
            return [] if lost else super()._take_in(news)

    async with AsyncExitStack() as client:
        async with running_server(live) as server:
            port = server.port
            connection = await client.enter_async_context(await connected(server.address))
            bot = DeafAfterAnswering(connection, await new_table(connection))
            await client.enter_async_context(running(play_seat(bot, decide)))
            await client.enter_async_context(following(SeatClient(connection, bot.table_id)))
            await until(lambda: asked)
            shutil.copytree(live, older)
            may_answer.set()
            await until(lambda: bot.answers)
        async with running_server(older, port=port):
            await until(lambda: bot.answers == 2)
    assert asked == [1, 1]
