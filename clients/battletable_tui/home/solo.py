"""Games against bots, on the user's private server."""

from battletable.v1.lobby_service_pb2 import CreateTableRequest, StartingPosition
from battletable_client.saved_seats import saved_seats
from battletable_games.manifest import manifests
from battletable_games.records.record import Record
from battletable_games.records.text import format_record
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import Question
from battletable_tui.flows import ask, waiting
from battletable_tui.home.learning import learn
from battletable_tui.kits import title_of
from battletable_tui.live.resuming import resume
from battletable_tui.live.seating import create_table, sit_at_table
from battletable_tui.live.server_session import private_session
from battletable_tui.look.text import moment
from battletable_tui.preferences import LastTable


async def play_now(app: BaseApp, table: LastTable) -> None:
    bots = [table.level] * (table.seats - 1)
    request = CreateTableRequest(
        game=table.game, seats=table.seats, team_size=table.team_size, bots=bots
    )
    await _play(app, request)


async def play_first_game(app: BaseApp, game_id: str) -> None:
    """The game that a tutorial offers at its end."""
    await play_now(app, LastTable(game_id, manifests()[game_id].usual_shape.seats, 1, "easy"))


async def play_from(app: BaseApp, record: Record, step: int, seat: int, level: str) -> None:
    position = StartingPosition(record=format_record(record), step=step, seat=seat)
    await _play(app, CreateTableRequest(position=position, bots=[level] * (len(record.names) - 1)))


async def play_or_continue(app: BaseApp, request: CreateTableRequest) -> None:
    """For `battletable play`, which first offers the tutorial, or an unfinished game."""
    if app.first_offer_of_tutorial():
        text = "The tutorial teaches it in a few minutes, by playing. Escape skips it."
        heading = f"New to {title_of(request.game)}?"
        offer = Question(heading, text, learn="Learn first", play="Just play")
        await app.visit(offer)
        if offer.answer == "learn" and await learn(app, request.game):
            return await play_first_game(app, request.game)
    unfinished = (s for s in saved_seats() if s.private_server and s.game == request.game)
    if (saved := next(unfinished, None)) is not None:
        text = f"You have an unfinished game of {title_of(saved.game)}, from {moment(saved.saved)}."
        question = Question("Continue?", text, resume="Continue it", new="New game")
        if await ask(app, question) == "resume":
            return await resume(app, saved)
    return await _play(app, request)


async def set_table_and_play(app: BaseApp) -> None:
    from battletable_tui.lobby.new_table import set_table  # rules files are slow to import

    async with private_session(app) as server:
        await set_table(app, server)


async def _play(app: BaseApp, request: CreateTableRequest) -> None:
    async with private_session(app) as server:
        player = await waiting(
            app, "Setting the table", create_table(server, request, app.player_name)
        )
        await sit_at_table(app, server, player)
