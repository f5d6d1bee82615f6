"""Deals the cards that a seat cannot see, in agreement with its view and its memory."""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64

from battletable_ai.battle_of.engine.counted import CountedBattle, counted
from battletable_ai.battle_of.engine.players import SimulatedPlayer
from battletable_ai.search.model import Worlds
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.cards import DECK, just, listed, set_of, size
from battletable_games.battle_of.engine.events import Drew
from battletable_games.battle_of.engine.memory import Memory
from battletable_games.battle_of.engine.moves import ADD_POWER, COMMIT, card_in, kind_of
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.engine.worlds import visible_state
from battletable_games.state import Event

# Hands tried in search of one that would have laid as many cards as lie face down.
_HANDS_TO_TRY: Final = 8
# One time in this many the face-down cards are any at all, since not everybody plays as we do.
_ODD_PLAY: Final = 8


class BattleWorlds(Worlds):
    def __init__(self, view: BattleView, history: Sequence[Event], player: SimulatedPlayer) -> None:
        self._player = player
        self._other: i64 = 1 - view.seat
        self._base = base = counted(visible_state(view), DECK)
        other = view.armies[self._other]
        self._face_down: i64 = 0 if view.attacker is None else view.attacker.hidden_count
        self._deployed = view.phase is Phase.DEPLOY and other.deployed
        self._hand_size: i64 = other.hand_size + self._face_down + (LANES if self._deployed else 0)
        self._discards: i64 = view.discard_pile_size
        self._draws: i64 = view.draw_pile_size

        memory = Memory(view.seat, history)
        hidden = DECK ^ set_of(base.all_cards())
        held = base.army(self._other).hand = _fitting(memory.held & hidden, self._hand_size)
        hidden ^= held
        base.discard_pile = _fitting(memory.discarded & hidden, self._discards)
        hidden ^= base.discard_pile
        base.taken = _fitting(memory.taken & hidden, base.army(0).points + base.army(1).points)
        self._unknown = listed(hidden ^ base.taken)

        # What the other seat remembers, from the events that it was told too.
        known = Memory(self._other, [e for e in history if not isinstance(e, Drew)]).held
        own: i64 = set_of(view.hand)
        if view.phase is Phase.DEPLOY:
            own |= base.army(view.seat).units
        elif view.phase is Phase.POWER or view.phase is Phase.DEFEND:
            own |= base.fighter(view.seat).power
        base.secret = hidden | own & ~known

    def sample(self, rng: Rng) -> CountedBattle:
        world = self._deal(rng)
        for _ in range(LANES if self._deployed else 0):
            world.make(self._other, self._player.move(world, self._other, rng), rng)
        if not self._face_down:
            return world
        if rng.below(_ODD_PLAY):
            for _ in range(_HANDS_TO_TRY):
                world.enter(Phase.POWER, self._other)
                if self._lay_as_player(world, rng):
                    world.enter(Phase.DEFEND, 1 - self._other)
                    return world
                world = self._deal(rng)
        army = world.army(self._other)
        for _ in range(self._face_down):
            self._lay(world, rng.pick("power", listed(army.hand)))
        return world

    def _deal(self, rng: Rng) -> CountedBattle:
        world = self._base.copy()
        cards = self._unknown.copy()
        rng.shuffle("deal", cards)
        army = world.army(self._other)
        army.hand |= _take(cards, self._hand_size - size(army.hand))
        world.discard_pile |= _take(cards, self._discards - size(world.discard_pile))
        world.taken |= _take(cards, len(cards) - self._draws)
        world.draw_pile = cards
        return world

    def _lay_as_player(self, world: CountedBattle, rng: Rng) -> bool:
        """Let the attacker choose its face-down cards. False if it would not have played so."""
        for _ in range(self._face_down):
            move = self._player.move(world, self._other, rng)
            if kind_of(move) != ADD_POWER:
                return False
            self._lay(world, card_in(move))
        return kind_of(self._player.move(world, self._other, rng)) == COMMIT

    def _lay(self, world: CountedBattle, card: i64) -> None:
        world.army(self._other).hand ^= just(card)
        world.attacker.power |= just(card)


def _fitting(cards: i64, room: i64) -> i64:
    """A history with a part missing can claim more cards than there are: then trust none."""
    return cards if size(cards) <= room else 0


def _take(cards: list[int], count: i64) -> i64:
    taken: i64 = 0
    for _ in range(count):
        taken |= just(cards.pop())
    return taken
