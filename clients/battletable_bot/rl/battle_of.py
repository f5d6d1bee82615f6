"""The Battle Of… as numbers. docs/simulator.md describes each block."""

from collections.abc import Sequence

from battletable_bot.rl.encoding import Encoding, Features, Layout
from battletable_games.battle_of.engine import moves
from battletable_games.battle_of.engine.cards import (
    DECK_SIZE,
    JACK,
    KING,
    NO_CARD,
    QUEEN,
    listed,
    rank_of,
    set_of,
    suit_of,
)
from battletable_games.battle_of.engine.memory import Memory
from battletable_games.battle_of.engine.rules import (
    HAND_SIZE,
    LANES,
    TURN_LIMIT,
    BattleRules,
    DamageFrom,
)
from battletable_games.battle_of.engine.units import has_advantage, helping_royal, total, worth
from battletable_games.battle_of.engine.view import BattleView, FighterView, Phase
from battletable_games.state import Event

_WORTH = 10
_PHASES = (
    Phase.DEPLOY,
    Phase.ATTACK,
    Phase.POWER,
    Phase.DEFEND,
    Phase.QUEEN,
    Phase.MANEUVER,
    Phase.REINFORCE,
)

_ACTIONS = Layout(
    commit=1,
    rout=1,
    done=1,
    place=DECK_SIZE,
    shoot=DECK_SIZE,
    jack=DECK_SIZE,
    power=DECK_SIZE,
    king=DECK_SIZE,
    queen=DECK_SIZE,
    attack=LANES * LANES,
    move=LANES * LANES,
    regroup=LANES,
    lane=LANES,
)
UNIT = Layout(rank=KING, suit=4, worth=1, royal=3)
FIGHTER = Layout(lane=LANES, unit=UNIT.size, power=DECK_SIZE, totals=5)
_FEATURES = Layout(
    phase=len(_PHASES),
    turn=5,
    progress=6,
    rules=4,
    hand=DECK_SIZE,
    known_hand=DECK_SIZE,
    discarded=DECK_SIZE,
    taken=DECK_SIZE,
    units=2 * LANES * UNIT.size,
    advantages=2 * LANES * LANES,
    fighters=2 * FIGHTER.size,
    actions_taken=_ACTIONS.size,
)

_CARD_MOVES = {
    moves.EXCHANGE: "jack",
    moves.ADD_POWER: "power",
    moves.ADD_KING_CARD: "king",
    moves.TAKE_BACK: "queen",
}
_PLAIN_MOVES = {moves.COMMIT: "commit", moves.ROUT: "rout", moves.DONE: "done"}


class BattleOfEncoding(Encoding[BattleView]):
    features = _FEATURES
    actions = _ACTIONS

    def write(self, view: BattleView, history: Sequence[Event], features: Features) -> None:
        _write_turn(view, features)
        memory = Memory(view.seat, history)
        features.count("hand", view.hand)
        features.count("known_hand", listed(memory.held))
        features.count("discarded", listed(memory.discarded))
        features.count("taken", listed(memory.taken))
        lines = view.armies[view.seat].units, view.armies[1 - view.seat].units
        for side, line in enumerate(lines):
            for lane, unit in enumerate(line):
                if unit != NO_CARD:
                    place, royal = side * LANES + lane, helping_royal(unit, set_of(line))
                    _write_unit(unit, royal, view.rules, features.row("units", place, UNIT))
                    beats = [foe != NO_CARD and has_advantage(unit, foe) for foe in lines[1 - side]]
                    features.put("advantages", beats, place * LANES)
        if view.attacker is not None:
            for side, fighter in enumerate(view.fighters()):
                _write_fighter(fighter, view.rules, features.row("fighters", side, FIGHTER))

    def actions_of(self, move: int, view: BattleView) -> tuple[int, ...]:
        at, kind, card = _ACTIONS.starts, moves.kind_of(move), moves.card_in(move)
        lane, target = moves.lane_of(move), moves.target_lane_of(move)
        match kind:
            case moves.DEPLOY | moves.REINFORCE:
                return at["place"] + card, at["lane"] + lane
            case moves.SHOOT:
                return at["shoot"] + card, at["lane"] + target
            case moves.ATTACK:
                return (at["attack"] + lane * LANES + target,)
            case moves.MOVE:
                return (at["move"] + lane * LANES + target,)
            case moves.REGROUP:
                return (at["regroup"] + lane,)
        return (at[_CARD_MOVES[kind]] + card if kind in _CARD_MOVES else at[_PLAIN_MOVES[kind]],)


def _write_turn(view: BattleView, features: Features) -> None:
    rules, armies = view.rules, (view.armies[view.seat], view.armies[1 - view.seat])
    features.put("phase", [view.phase is phase for phase in _PHASES])
    own_turn = view.active_seat == view.seat
    features.put("turn", [own_turn, view.routed, view.shot, view.moved, view.regrouped])
    features.put(
        "progress",
        [
            *(army.points / rules.points_to_win for army in armies),
            *(army.hand_size / HAND_SIZE for army in armies),
            view.draw_pile_size / DECK_SIZE,
            view.turn / TURN_LIMIT,
        ],
    )
    numbers = rules.points_to_win, rules.ace_worth, rules.arrow_range
    features.put("rules", [*(n / _WORTH for n in numbers), rules.damage_from is DamageFrom.DISCARD])


def _write_unit(unit: int, royal: int, rules: BattleRules, row: Features) -> None:
    row.count("rank", [rank_of(unit) - 1])
    row.count("suit", [suit_of(unit)])
    row.put("worth", [worth(unit, rules) / _WORTH])
    row.put("royal", [rank_of(royal) == rank for rank in (JACK, QUEEN, KING)])


def _write_fighter(fighter: FighterView, rules: BattleRules, row: Features) -> None:
    row.count("lane", [fighter.lane])
    _write_unit(fighter.unit, fighter.royal, rules, row.row("unit", 0, UNIT))
    row.count("power", fighter.power)
    shown = total(fighter.unit, set_of(fighter.power), rules) / _WORTH
    king_used = fighter.king_card != NO_CARD
    row.put(
        "totals", [shown, len(fighter.power), fighter.hidden_count, king_used, fighter.exchanged]
    )


ENCODING = BattleOfEncoding()
