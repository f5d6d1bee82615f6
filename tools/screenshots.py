"""Takes the README's screenshots, in real games against bots: `python -m tools.screenshots`."""

import asyncio
import os
import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from textual.pilot import Pilot

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.table_pb2 import PACE_FAST
from battletable_ai import choose
from battletable_cli.processes.launcher import ProcessLauncher
from battletable_games.battle_of.engine.units import worth
from battletable_games.battle_of.engine.view import BattleView
from battletable_games.registry import find_game
from battletable_tui.app import BattleTableApp
from battletable_tui.start import OpenGame
from battletable_tui.table.screen import TableScreen
from tools.phone_picture import phone_picture

FOLDER = Path(__file__).parents[1] / "docs" / "images"
SIZE = (140, 40)
_FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


class Shot(NamedTuple):
    game: str
    seats: int
    seed: int
    #: The picture shows the first move that starts so, in a view that is worth seeing.
    move: str
    is_lively: Callable[[Any], bool]


def _is_a_strong_attack(view: BattleView) -> bool:
    if view.turn < 3 or view.active_seat != view.seat or not (view.attacker and view.defender):
        return False
    return worth(view.attacker.unit, view.rules) >= worth(view.defender.unit, view.rules)


SHOTS = (
    Shot("red-cliffs", 4, 3, "set", lambda v: any(v.scores) and sum(map(len, v.score_cards)) > 7),
    Shot("battle-of", 2, 4, "power", _is_a_strong_attack),
)


def _table_for(shot: Shot) -> CreateTableRequest:
    return CreateTableRequest(
        game=shot.game,
        seats=shot.seats,
        bots=["greedy"] * (shot.seats - 1),
        pace=PACE_FAST,
        seed=shot.seed,
    )


async def take(shot: Shot) -> str:
    app = BattleTableApp(ProcessLauncher(discovery=False), OpenGame(_table_for(shot)), name="Ann")
    app.preferences.tutorial_offered = True
    async with app.run_test(size=SIZE) as pilot:
        answered = None
        while True:
            table = await _next_ask(pilot, answered)
            assert table.scene is not None and table.board is not None
            scene, answered = table.scene, table.scene.prompt_id
            move = choose("greedy", scene.decision, shot.seed)
            if _is_the_moment(shot, scene.view, move):
                table.board.point_at(move)
                table.board.redraw()
                await pilot.pause(0.3)
                return _self_contained(app.export_screenshot(simplify=True))
            table.board.choose(move, planned=True)


def _is_the_moment(shot: Shot, view: object, move: int) -> bool:
    return shot.is_lively(view) and find_game(shot.game).format_move(move).startswith(shot.move)


async def _next_ask(pilot: Pilot[None], answered: int | None) -> TableScreen:
    while pilot.app.is_running:
        table = pilot.app.screen
        if isinstance(table, TableScreen) and table.scene and table.board:
            if table.scene.winners is not None:
                break
            if table.board.scene.prompt_id not in (None, answered):
                return table
        await asyncio.sleep(0.02)
    raise SystemExit("The game ended before the picture was taken.")


def _self_contained(svg: str) -> str:
    """Rich's picture fetches its font from the web, which a README's image may not do."""
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    # Each row's own clipping changes nothing here, and takes a third of the file.
    svg = re.sub(r' clip-path="url\(#[\w-]+-line-\d+\)"', "", svg)
    svg = re.sub(r'<clipPath id="[\w-]+-line-\d+">.*?</clipPath>\s*', "", svg, flags=re.DOTALL)
    svg = re.sub(r"terminal-\d+", "t", svg)
    svg = svg.replace("Fira Code, monospace", _FONTS).replace("size: 20px", "size: 20.265px")
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    for shot in SHOTS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["BATTLETABLE_HOME"] = home
            path = FOLDER / f"{shot.game}.svg"
            path.write_text(asyncio.run(take(shot)), encoding="utf-8")
            print(path)
    with tempfile.TemporaryDirectory() as home:
        os.environ["BATTLETABLE_HOME"] = home
        taking = phone_picture(_table_for(SHOTS[0]), partial(_is_the_moment, SHOTS[0]))
        path = FOLDER / "phone.png"
        path.write_bytes(asyncio.run(taking))
        print(path)


if __name__ == "__main__":
    main()
