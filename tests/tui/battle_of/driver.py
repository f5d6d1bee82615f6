"""Makes a move on the lane battle's board as a player would: by keys alone, or by mouse alone.

The board sends a deployment, and a fighter's Combat Power, whole. So a move that only begins one
is finished with the first cards that will do, and the driver returns when all of it is answered.
"""

from battletable_coach.battle_of.spots import ENEMY, HAND, OWN, Spot
from battletable_games.battle_of.engine import moves as kinds
from battletable_games.battle_of.engine.moves import card_in, kind_of, lane_of, target_lane_of
from battletable_tui.battle_of.selection import BUTTONS, Button
from tests.tui.harness import click, press, until

_KEYS = {
    Button.CONFIRM: "enter",
    Button.DONE: "d",
    Button.ARROW: "a",
    Button.JACK: "j",
    Button.KING: "k",
    Button.ROUT: "r",
    Button.BACK: "escape",
}


async def by_keys(pilot, move, *then):
    await _make(pilot, (move, *then), _key)


async def by_mouse(pilot, move, *then):
    await _make(pilot, (move, *then), _click)


async def _key(pilot, spot):
    selection = pilot.app.screen.board.selection
    if spot.row == BUTTONS:
        await press(pilot, _KEYS[spot.at])
    elif spot.row == selection.draft.row:
        await press(pilot, str(selection.spots(spot.row).index(spot) + 1))
    else:
        for key, arrived in (("up", lambda at: at.row == spot.row), ("right", spot.__eq__)):
            for _ in range(9):
                if not arrived(selection.cursor):
                    await press(pilot, key)
        assert selection.cursor == spot
        await press(pilot, "space")


async def _click(pilot, spot):
    await click(pilot, (spot.row, int(spot.at)))


async def _make(pilot, moves, use):
    board = pilot.app.screen.board
    selection = board.selection
    for _ in range(5):
        if Button.BACK in selection.buttons():
            await use(pilot, Spot(BUTTONS, Button.BACK))
    for move in moves:
        for spot in _spots(move, selection):
            if spot not in selection.draft.picked:
                await use(pilot, spot)
    if kind_of(moves[0]) == kinds.DONE:
        return
    while kind_of(moves[0]) == kinds.DEPLOY and not selection.draft.plan():
        await use(pilot, selection.draft.fitting()[0])
    for _ in range(3):
        if selection.draft.plan()[: len(moves)] != moves and Button.KING in selection.buttons():
            await use(pilot, Spot(BUTTONS, Button.KING))
    plan, view = selection.draft.plan(), board.scene.view
    assert plan[:1] == moves[:1]
    await use(pilot, Spot(BUTTONS, Button.CONFIRM))
    if len(plan) > 1:
        await until(pilot, lambda: _is_answered(pilot.app.screen, view))


def _is_answered(screen, before):
    """Whether the last move of a plan has been made, or one of them was refused."""
    view = screen.board.scene.view
    deployed = view.armies[view.seat].deployed != before.armies[view.seat].deployed
    moved_on = deployed or (view.turn, view.phase) != (before.turn, before.phase)
    return moved_on or bool(screen.query("PromptLine.-fault"))


def _spots(move, selection):
    own, enemy = Spot(OWN, lane_of(move)), Spot(ENEMY, target_lane_of(move))
    card = Spot(HAND, card_in(move))
    if kind_of(move) in (kinds.DEPLOY, kinds.REINFORCE):
        return [card] if selection.draft.next_gap == own.at else [own, card]
    return {
        kinds.SHOOT: [Spot(BUTTONS, Button.ARROW), enemy, card],
        kinds.ATTACK: [own, enemy],
        kinds.EXCHANGE: [Spot(BUTTONS, Button.JACK), card],
        kinds.ADD_POWER: [card],
        kinds.ADD_KING_CARD: [card],
        kinds.COMMIT: [],
        kinds.ROUT: [Spot(BUTTONS, Button.ROUT)],
        kinds.TAKE_BACK: [card],
        kinds.MOVE: [own, Spot(OWN, target_lane_of(move))],
        kinds.REGROUP: [own],
        kinds.DONE: [Spot(BUTTONS, Button.DONE)],
    }[kind_of(move)]
