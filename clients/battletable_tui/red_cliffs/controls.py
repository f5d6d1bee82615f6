"""What each key and click does to the choice and the cursor. No widget is needed for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from battletable_coach.red_cliffs.spots import CliffsScene, Spot, hand_spots
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_A, colour_of, face_of
from battletable_games.red_cliffs.notation import PILE_LETTERS, format_card
from battletable_tui.look.canvas import Target
from battletable_tui.red_cliffs import objections
from battletable_tui.red_cliffs.choice import Choice, Step
from battletable_tui.red_cliffs.cursor import Group, target_at
from battletable_tui.red_cliffs.offers import Offers, offers_for

#: The keys that pick the first ten cards.
DIGITS = "1234567890"


@dataclass(frozen=True)
class Explain:
    target: Target


#: A move to send, a reason for refusing, something to explain; or nothing more to do.
Outcome: TypeAlias = int | str | Explain | None


class Controls:
    def __init__(self, scene: CliffsScene) -> None:
        self.scene = scene
        self.choice = Choice(scene.view, scene.moves)
        self.by_colour = False
        #: Empty while it is out of sight.
        self.cursor: Target = ()
        self._offers: tuple[object, Offers] | None = None
        self._rest_cursor()

    def follow(self, scene: CliffsScene, *, new_prompt: bool) -> None:
        self.scene = scene
        if new_prompt or scene.prompt is None:
            self.choice = Choice(scene.view, scene.moves)
        if new_prompt or not any(self.cursor in group.targets for group in self.groups):
            self._rest_cursor()

    @property
    def offers(self) -> Offers:
        """Worked out again only when the choice changes, not as the cursor moves."""
        choice = self.choice
        state = (choice, choice.step, tuple(choice.picks), choice.remark)
        if self._offers is None or self._offers[0] != state:
            self._offers = state, offers_for(self.scene, choice)
        return self._offers[1]

    @property
    def hand(self) -> list[Spot]:
        order = (lambda card: (colour_of(card), face_of(card))) if self.by_colour else None
        return hand_spots(sorted(self.scene.view.hand, key=order))

    @property
    def groups(self) -> list[Group]:
        """Where the cursor can go, from the top of the board down."""
        offers = self.offers
        groups = [
            Group([("seat", seat) for seat in range(self.scene.view.seats)], upright=True),
            Group([("pile", pile) for pile in range(len(PILE_LETTERS))]),
            Group([target_at(spot) for spot in self.hand]),
            Group(offers.targets, offers.upright),
        ]
        return [group for group in groups if group.targets]

    def move_cursor(self, go: Callable[[Sequence[Group], Target, int], Target], step: int) -> None:
        """A cursor that was out of sight appears in the hand, or else at the first seat."""
        if self.cursor:
            self.cursor = go(self.groups, self.cursor, step)
        else:
            self.cursor = target_at(self.hand[0]) if self.hand else ("seat", 0)

    def activate(self, target: Target) -> Outcome:
        """A click on the target, or Enter while the cursor is on it."""
        choice = self.choice
        match target:
            case ("move", int(move)):
                return move if move in choice.offered else None
            case ("set", int(move)) if move in choice.offered:
                self.point_at(move)
            case ("more", *first):
                self.cursor = tuple(first)
            case ("leftover", int(card)) if placing := choice.of_kind(moves.PLACE, card=card):
                self.cursor = ("move", placing[0])
            case ("hand", int(card), int(copy)) if choice.takes_cards:
                return self._pick(Spot(FROM_HAND, card, copy))
            case ("pile", int(pile)) if choice.offered:
                return self.use_pile(pile)
            case ("seat", int(seat)) if moves.raid_move(seat) in choice.offered:
                return moves.raid_move(seat)
            case _:
                return Explain(target)
        return None

    def digit(self, key: str) -> Outcome:
        if offer := self.offers.with_key(key):
            return self.activate(offer.target)
        hand, index = self.hand, DIGITS.index(key)
        return self._pick(hand[index]) if self.choice.takes_cards and index < len(hand) else None

    def use_pile(self, pile: int) -> Outcome:
        """Pick the pile's top card if it can join a set, or else discard onto the pile."""
        choice, cards = self.choice, self.scene.view.piles[pile]
        if self._begins_discard(pile):
            return self._aim_at(pile)
        if choice.step in (Step.DISCARD, Step.PLACE):
            return self._put_on(pile)
        if choice.step is Step.SALVAGE:
            taking = [move for move in choice.offered if moves.pile_of(move) == pile]
            self.cursor = ("move", taking[0]) if taking else self.cursor
            return None
        if choice.step not in (Step.PICK, Step.KEEP) or (pile == PILE_A and not choice.picks):
            return Explain(("pile", pile))
        return self._pick(Spot(pile, cards[-1])) if cards else "That pile is empty."

    def make_set(self) -> Outcome:
        """Pick the best set that holds the picks."""
        if sets := self.choice.sets():
            self.point_at(sets[0])
            return None
        if self.choice.picks:
            return objections.to_pick(self.scene.view, self.choice.picks)
        return objections.to_any_set(self.scene.view) or "Your cards make no set."

    def peng(self) -> Outcome:
        sets = self.choice.sets()
        under_cursor = [move for move in sets if self.cursor[1:] == (move,)]
        return next(iter(under_cursor or sets), None)

    def discard(self) -> Outcome:
        if not self.choice.of_kind(moves.DISCARD):
            return objections.to_discard(self.scene.view)
        if (spot := self._meant_card()) is None:
            return "Pick the one card to discard first."
        self.choice.begin_discard(spot)
        self.cursor = self.offers.targets[0]
        return None

    def play_zero(self) -> Outcome:
        """Plays the picked Zero. With none picked it picks one, which shows its action."""
        choice, spot = self.choice, self._meant_card()
        playable = choice.of_kind(moves.PLAY_ZERO)
        meant = [move for move in playable if spot and moves.card_of(move) == spot.card]
        if meant and choice.hand_pick is not None:
            return meant[0]
        if spot and (choice.hand_pick is not None or not playable):
            return objections.to_playing(self.scene.view, spot.card)
        if not playable:
            return "You have no Zero that can be played."
        self.point_at((meant or playable)[0])
        return None

    def end_turn(self) -> Outcome:
        if moves.END_TURN in self.choice.offered:
            return moves.END_TURN
        return objections.to_ending(self.scene.view)

    def back(self) -> None:
        picks = self.choice.picks
        self.choice.clear()
        self._rest_cursor()
        if picks and not self.choice.is_peng:
            self.cursor = target_at(picks[0])

    def point_at(self, move: int) -> None:
        self.choice.select(move)
        self.cursor = ("move", move)

    def _pick(self, spot: Spot) -> str | None:
        choice = self.choice
        if refusal := choice.pick(spot):
            return refusal
        self.cursor = target_at(spot)
        if spot in choice.picks and not choice.joiners():
            # Nothing more can be picked, so the next step is one of the offers.
            offers = self.offers
            playing = [o.target for o in offers.commands if o.key == "z" and o.target[0] == "move"]
            self.cursor = next(iter([*playing, *(o.target for o in offers.choices)]), self.cursor)
        return None

    def _meant_card(self) -> Spot | None:
        """The one picked hand card; or with no picks, the one under the cursor."""
        if self.choice.picks:
            return None if self.choice.hand_pick is None else self.choice.picks[0]
        return next((spot for spot in self.hand if target_at(spot) == self.cursor), None)

    def _begins_discard(self, pile: int) -> bool:
        choice = self.choice
        if choice.step is Step.DISCARD:
            return choice.aim not in (None, pile)
        if choice.hand_pick is None or not choice.of_kind(moves.DISCARD):
            return False
        return all(spot.pile != pile for spot in choice.joiners())

    def _aim_at(self, pile: int) -> Outcome:
        """Nothing is sent yet, since the player may have wanted the pile's top card."""
        choice = self.choice
        outcome = self._onto(pile, choice.of_kind(moves.DISCARD, card=choice.hand_pick)[0])
        if isinstance(outcome, str):
            return outcome
        choice.begin_discard(choice.picks[0], aim=pile)
        self.cursor = ("move", outcome)
        return None

    def _put_on(self, pile: int) -> Outcome:
        offered = [move for _, move in self.offers.targets if move in self.choice.offered]
        meant = next((move for move in offered if self.cursor == ("move", move)), offered[0])
        assert isinstance(meant, int)
        return self._onto(pile, meant)

    def _onto(self, pile: int, meant: int) -> int | str:
        """The same discard with this pile as its place, or why there is none."""
        card = moves.card_of(meant)
        piles = {}
        for move in self.choice.of_kind(moves.kind_of(meant), card=card):
            piles[moves.pile_of(move)] = move
        if pile in piles:
            return piles[pile]
        if PILE_A in piles or pile == PILE_A:
            return "Zeros and TZQs go to A, and all other cards to B or C."
        letter = PILE_LETTERS[next(iter(piles))]
        return f"Pile {letter} is empty, so {format_card(card)} goes there first."

    def _rest_cursor(self) -> None:
        """On the likeliest first step; or out of sight, while there is nothing to decide."""
        choice, hand = self.choice, self.hand
        if not choice.offered:
            self.cursor = ()
        elif choice.of_kind(moves.SET, moves.DISCARD):
            joiners = choice.joiners()
            self.cursor = target_at(next((spot for spot in hand if spot in joiners), hand[0]))
        elif moves.END_TURN in choice.offered:
            self.cursor = ("move", moves.END_TURN)
        else:
            self.cursor = self.offers.targets[0]
