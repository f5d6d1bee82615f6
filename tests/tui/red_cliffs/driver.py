"""Makes any offered move on the board, as a person would: by keys alone, or by mouse alone."""

from battletable_coach.red_cliffs.spots import Spot, set_spots
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND
from battletable_tui.red_cliffs.cursor import target_at
from battletable_tui.red_cliffs.selection import DIGITS
from tests.tui.harness import click, press, screen_text, targets

_LETTERS = {moves.END_TURN: "e", moves.NO_PENG: "n", moves.NO_BEAUTY: "n"}
_MOST_STEPS = 500


def cards_to_pick(move):
    kind = moves.kind_of(move)
    if kind in (moves.SET, moves.PENG):
        return set_spots(move)
    if kind in (moves.DISCARD, moves.PLAY_ZERO):
        return [Spot(FROM_HAND, moves.card_of(move))]
    return [Spot(FROM_HAND, moves.second_of(move))] if kind == moves.REDEPLOY else []


async def by_keys(pilot, move):
    board = pilot.app.screen.board
    if board.sheet.shown is not None:
        await press(pilot, "escape")
    selection = board.selection
    if move in _LETTERS:
        return await press(pilot, _LETTERS[move])
    if selection.draft.picks:
        await press(pilot, "escape")
    for spot in cards_to_pick(move):
        if spot.pile != FROM_HAND:
            await press(pilot, "abc"[spot.pile])
        elif (index := selection.hand.index(spot)) < len(DIGITS):
            await press(pilot, DIGITS[index])
        else:
            await _walk_to(pilot, selection, target_at(spot))
            await press(pilot, "space")
    if moves.kind_of(move) == moves.DISCARD:
        await press(pilot, "d")
    await _walk_to(pilot, selection, ("move", move))
    return await press(pilot, "enter")


async def by_mouse(pilot, move):
    board = pilot.app.screen.board
    if board.sheet.shown is not None:
        await click(pilot, ("do", "scores"))
    draft = board.selection.draft
    if ("move", move) not in targets(pilot.app):
        while draft.picks:
            await _click_when_shown(pilot, target_at(draft.picks[-1]))
        for spot in cards_to_pick(move):
            await _click_when_shown(pilot, target_at(spot))
        if moves.kind_of(move) == moves.DISCARD:
            await click(pilot, ("do", "discard"))
    await _click_when_shown(pilot, ("move", move))


async def _walk_to(pilot, selection, target):
    for _ in range(_MOST_STEPS):
        if selection.cursor == target:
            return
        row = next((group.targets for group in selection.groups if target in group.targets), ())
        assert row, f"the cursor cannot reach {target}:\n{screen_text(pilot.app)}"
        if selection.cursor not in row:
            await press(pilot, "down")
        else:
            ahead = (row.index(target) - row.index(selection.cursor)) % len(row)
            await press(pilot, "right" if ahead <= len(row) // 2 else "left")
    raise AssertionError(f"the cursor never reached {target}")


async def _click_when_shown(pilot, target):
    """Turns the pages of the hand or the choices until it shows."""
    in_hand = target[0] == "hand"
    for _ in range(_MOST_STEPS):
        shown = targets(pilot.app)
        more = [t for t in shown if t[0] == "more" and (t[1] == "hand") == in_hand]
        if target in shown or not more:
            break
        await click(pilot, more[0])
    await click(pilot, target)
