"""Trying a finished game's position again."""

from battletable_games.records.record import Record
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import Question
from battletable_tui.flows import ask
from battletable_tui.preferences import LEVELS

PLAY_ON = "Play on from here against bots, for practice"


async def play_on(app: BaseApp, record: Record, moment: int, seat: int) -> None:
    text = "You take this seat, with the cards as they lay. It counts in no standings."
    levels = dict.fromkeys([app.preferences.last_table.level, *LEVELS])
    level = await ask(
        app, Question("Play on from here?", text, **{n: f"Against {n}" for n in levels})
    )
    await app.practise(record, moment, seat, level)
