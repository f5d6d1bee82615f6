"""Games against bots, on the user's private server."""

from typing import TYPE_CHECKING

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_client.saved_seats import saved_seats
from battletable_tui.dialogs import Question
from battletable_tui.errands import ask, waiting
from battletable_tui.kits import title_of
from battletable_tui.live.resuming import resume
from battletable_tui.live.seating import attend, create_table
from battletable_tui.live.venue import private_venue
from battletable_tui.look.text import moment
from battletable_tui.settings import LastTable

if TYPE_CHECKING:
    from battletable_tui.app import BattleTableApp


async def play_now(app: "BattleTableApp", table: LastTable) -> None:
    bots = [table.level] * (table.seats - 1)
    request = CreateTableRequest(
        game=table.game, seats=table.seats, team_size=table.team_size, bots=bots
    )
    await _play(app, request)


async def play_or_continue(app: "BattleTableApp", request: CreateTableRequest) -> None:
    """For `battletable play`, which first offers the tutorial, or an unfinished game."""
    if app.first_offer_of_tutorial():
        text = "The tutorial teaches it in a few minutes, by playing. Escape skips it."
        heading = f"New to {title_of(request.game)}?"
        offer = Question(heading, text, learn="Learn first", play="Just play")
        await app.visit(offer)
        if offer.answer == "learn" and (table := await app.learn(request.game)) is not None:
            return await play_now(app, table)
    unfinished = (s for s in saved_seats() if s.private_server and s.game == request.game)
    if (saved := next(unfinished, None)) is not None:
        text = f"You have an unfinished game of {title_of(saved.game)}, from {moment(saved.saved)}."
        question = Question("Continue?", text, resume="Continue it", new="New game")
        if await ask(app, question) == "resume":
            return await resume(app, saved)
    return await _play(app, request)


async def set_table_and_play(app: "BattleTableApp") -> None:
    from battletable_tui.lobby.new_table import set_table  # rules files are slow to import

    async with private_venue(app) as venue:
        await set_table(app, venue)


async def _play(app: "BattleTableApp", request: CreateTableRequest) -> None:
    async with private_venue(app) as venue:
        player = await waiting(
            app, "Setting the table", create_table(venue, request, app.player_name)
        )
        await attend(app, venue, player)
