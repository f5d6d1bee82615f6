"""The picks of one card that Royals give: the Jack's exchange and the Queen's return."""

from collections.abc import Sequence

from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.spots import HAND, OWN, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.cards import JACK, rank_of, suit_of
from battletable_games.battle_of.engine.moves import EXCHANGE, TAKE_BACK, card_in, move_of
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.notation import format_card
from battletable_games.battle_of.words.cards import UNIT_NAMES, unit_name
from battletable_games.prose import (
    Prose,
)


class _OneCard(BattleDraft):
    """One card is always picked: at first the highest."""

    aims = True
    kind: int

    def __init__(self, view: BattleView, moves: Sequence[int]) -> None:
        super().__init__(view, moves)
        self.fighter = view.fighters()[0]
        self.picked = [max(self.fitting())]

    def fitting(self) -> list[Spot]:
        return [Spot(HAND, card_in(move)) for move in self.offered(self.kind)]

    def pick(self, spot: Spot) -> None:
        if spot not in self.fitting():
            raise PickError(self.limit())
        self.picked = [spot]

    def back(self) -> None:
        pass

    def point_along(self, moves: Sequence[int]) -> None:
        self.picked = [Spot(HAND, card_in(moves[0]))]

    def plan(self) -> tuple[int, ...]:
        return (move_of(self.kind, card=self.picked[0].at),)

    def limit(self) -> str:
        raise NotImplementedError


class Exchanging(_OneCard):
    kind = EXCHANGE

    def summary(self) -> str:
        return f"Exchange {format_card(self.fighter.unit)} for {format_card(self.picked[0].at)}"

    def prompt(self) -> Prose:
        return f"Jack: pick the card that fights in place of {format_card(self.fighter.unit)}."

    def pending_units(self) -> dict[Spot, int]:
        return {Spot(OWN, self.fighter.lane): self.picked[0].at}

    def limit(self) -> str:
        return _jacks_limit(self.fighter.unit)


class Returning(_OneCard):
    kind = TAKE_BACK

    def summary(self) -> str:
        return f"Take {format_card(self.picked[0].at)} back"

    def prompt(self) -> Prose:
        return "Your Queen may return a Combat Power card to your hand."

    def limit(self) -> str:
        kind = UNIT_NAMES[suit_of(self.fighter.unit)]
        return f"Your Queen returns only {kind} that you laid in this skirmish."


def why_no_jack(view: BattleView) -> str:
    if view.phase not in (Phase.POWER, Phase.DEFEND):
        return "A Jack acts in a skirmish, before you lay Combat Power."
    fighter = view.fighters()[0]
    if rank_of(fighter.royal) != JACK:
        return f"No Jack helps your {unit_name(fighter.unit)}."
    if fighter.exchanged or fighter.power:
        return "A Jack acts once, and before you lay Combat Power."
    return _jacks_limit(fighter.unit)


def _jacks_limit(unit: int) -> str:
    return f"Your Jack needs {UNIT_NAMES[suit_of(unit)]} above {format_card(unit)} from your hand."
