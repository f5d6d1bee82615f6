"""What each key and click does to the draft and the cursor. A refusal is a `PickError`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from battletable_coach.errors import PickError
from battletable_coach.red_cliffs import objections
from battletable_coach.red_cliffs.draft import Awaiting, CliffsDraft
from battletable_coach.red_cliffs.spots import CliffsScene, Spot, hand_spots
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_A, colour_of, face_of
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_tui.look.canvas import Target
from battletable_tui.red_cliffs.cursor import Group, target_at
from battletable_tui.red_cliffs.offers import Offers, offers_for

#: The keys that pick the first ten cards.
DIGITS = "1234567890"


@dataclass(frozen=True)
class Explain:
    target: Target


#: A move to send, something to explain, or nothing more to do.
Reaction: TypeAlias = int | Explain | None


class Selection:
    def __init__(self, scene: CliffsScene) -> None:
        self.scene = scene
        self.draft = CliffsDraft(scene)
        self.by_colour = False
        #: Empty while it is out of sight.
        self.cursor: Target = ()
        self._offers: tuple[object, Offers] | None = None
        self._rest_cursor()

    def follow(self, scene: CliffsScene, *, new_prompt: bool) -> None:
        self.scene = scene
        if new_prompt or scene.prompt is None:
            self.draft = CliffsDraft(scene)
        if new_prompt or not any(self.cursor in group.targets for group in self.groups):
            self._rest_cursor()

    @property
    def offers(self) -> Offers:
        """Worked out again only when the draft changes, not as the cursor moves."""
        draft = self.draft
        state = (draft, draft.awaiting, tuple(draft.picks), draft.remark)
        if self._offers is None or self._offers[0] != state:
            self._offers = state, offers_for(self.scene, draft)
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

    def activate(self, target: Target) -> Reaction:
        """A click on the target, or Enter while the cursor is on it."""
        draft = self.draft
        match target:
            case ("move", int(move)):
                return move if move in draft.offered else None
            case ("set", int(move)) if move in draft.offered:
                self.point_at(move)
            case ("more", *first):
                self.cursor = tuple(first)
            case ("leftover", int(card)) if placing := draft.of_kind(moves.PLACE, card=card):
                self.cursor = ("move", placing[0])
            case ("hand", int(card), int(copy)) if draft.takes_cards:
                return self._pick(Spot(FROM_HAND, card, copy))
            case ("pile", int(pile)) if draft.offered:
                return self.use_pile(pile)
            case ("seat", int(seat)) if moves.raid_move(seat) in draft.offered:
                return moves.raid_move(seat)
            case _:
                return Explain(target)
        return None

    def digit(self, key: str) -> Reaction:
        if offer := self.offers.with_key(key):
            return self.activate(offer.target)
        hand, index = self.hand, DIGITS.index(key)
        return self._pick(hand[index]) if self.draft.takes_cards and index < len(hand) else None

    def use_pile(self, pile: int) -> Reaction:
        """Pick the pile's top card if it can join a set, or else discard onto the pile."""
        draft, cards = self.draft, self.scene.view.piles[pile]
        if self._begins_discard(pile):
            return self._aim_at(pile)
        if draft.awaiting in (Awaiting.DISCARD, Awaiting.PLACE):
            return self._put_on(pile)
        if draft.awaiting is Awaiting.SALVAGE:
            taking = [move for move in draft.offered if moves.pile_of(move) == pile]
            self.cursor = ("move", taking[0]) if taking else self.cursor
            return None
        if draft.awaiting not in (Awaiting.PICK, Awaiting.KEEP) or (
            pile == PILE_A and not draft.picks
        ):
            return Explain(("pile", pile))
        if not cards:
            raise PickError("That pile is empty.")
        return self._pick(Spot(pile, cards[-1]))

    def make_set(self) -> Reaction:
        """Pick the best set that holds the picks."""
        self.point_at(self.draft.best_set())
        return None

    def peng(self) -> Reaction:
        sets = self.draft.sets()
        under_cursor = [move for move in sets if self.cursor[1:] == (move,)]
        return next(iter(under_cursor or sets), None)

    def discard(self) -> Reaction:
        if not self.draft.of_kind(moves.DISCARD):
            raise PickError(objections.to_discard(self.scene.view))
        if (spot := self._meant_card()) is None:
            raise PickError("Pick the one card to discard first.")
        self.draft.begin_discard(spot)
        self.cursor = self.offers.targets[0]
        return None

    def play_zero(self) -> Reaction:
        """Plays the picked Zero. With none picked it picks one, which shows its action."""
        draft, spot = self.draft, self._meant_card()
        playable = draft.of_kind(moves.PLAY_ZERO)
        meant = [move for move in playable if spot and moves.card_of(move) == spot.card]
        if meant and draft.hand_pick is not None:
            return meant[0]
        if spot and (draft.hand_pick is not None or not playable):
            raise PickError(objections.to_playing(self.scene.view, spot.card))
        if not playable:
            raise PickError("You have no Zero that can be played.")
        self.point_at((meant or playable)[0])
        return None

    def end_turn(self) -> Reaction:
        if moves.END_TURN in self.draft.offered:
            return moves.END_TURN
        raise PickError(objections.to_ending(self.scene.view))

    def back(self) -> None:
        picks = self.draft.picks
        self.draft.clear()
        self._rest_cursor()
        if picks and not self.draft.is_peng:
            self.cursor = target_at(picks[0])

    def point_at(self, move: int) -> None:
        self.draft.select(move)
        self.cursor = ("move", move)

    def _pick(self, spot: Spot) -> Reaction:
        draft = self.draft
        draft.pick(spot)
        self.cursor = target_at(spot)
        if spot in draft.picks and not draft.joiners():
            # Nothing more can be picked, so the next step is one of the offers.
            offers = self.offers
            playing = [o.target for o in offers.commands if o.key == "z" and o.target[0] == "move"]
            self.cursor = next(iter([*playing, *(o.target for o in offers.choices)]), self.cursor)
        return None

    def _meant_card(self) -> Spot | None:
        """The one picked hand card; or with no picks, the one under the cursor."""
        if self.draft.picks:
            return None if self.draft.hand_pick is None else self.draft.picks[0]
        return next((spot for spot in self.hand if target_at(spot) == self.cursor), None)

    def _begins_discard(self, pile: int) -> bool:
        draft = self.draft
        if draft.awaiting is Awaiting.DISCARD:
            return draft.aim not in (None, pile)
        if draft.hand_pick is None or not draft.of_kind(moves.DISCARD):
            return False
        return all(spot.pile != pile for spot in draft.joiners())

    def _aim_at(self, pile: int) -> Reaction:
        """Nothing is sent yet, since the player may have wanted the pile's top card."""
        draft = self.draft
        move = draft.onto(pile, draft.of_kind(moves.DISCARD, card=draft.hand_pick)[0])
        draft.begin_discard(draft.picks[0], aim=pile)
        self.cursor = ("move", move)
        return None

    def _put_on(self, pile: int) -> Reaction:
        offered = [move for _, move in self.offers.targets if move in self.draft.offered]
        meant = next((move for move in offered if self.cursor == ("move", move)), offered[0])
        assert isinstance(meant, int)
        return self.draft.onto(pile, meant)

    def _rest_cursor(self) -> None:
        """On the likeliest first step; or out of sight, while there is nothing to decide."""
        draft, hand = self.draft, self.hand
        if not draft.offered:
            self.cursor = ()
        elif draft.of_kind(moves.SET, moves.DISCARD):
            joiners = draft.joiners()
            self.cursor = target_at(next((spot for spot in hand if spot in joiners), hand[0]))
        elif moves.END_TURN in draft.offered:
            self.cursor = ("move", moves.END_TURN)
        else:
            self.cursor = self.offers.targets[0]
