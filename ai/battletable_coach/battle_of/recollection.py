"""What the events so far tell, beyond the view: the last skirmish, and cards seen in a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from battletable_games.battle_of.engine import events as told
from battletable_games.battle_of.engine.cards import NO_CARD, listed
from battletable_games.battle_of.engine.memory import Memory
from battletable_games.battle_of.notation import format_card
from battletable_games.state import Event


class PastSkirmish(NamedTuple):
    attack: told.PowerShown
    answer: told.Defended | told.Routed
    #: The point or the tie, the damage, and what Queens returned.
    aftermath: list[Event]


def last_skirmish(events: Sequence[Event]) -> PastSkirmish | None:
    """The latest whose cards were shown."""
    for place in range(len(events) - 1, 0, -1):
        attack, answer = events[place], events[place - 1]
        if isinstance(attack, told.PowerShown) and isinstance(answer, told.Defended | told.Routed):
            kinds = (told.PointScored, told.Tied, told.Damaged, told.QueenReturned)
            return PastSkirmish(attack, answer, [e for e in events[place:] if isinstance(e, kinds)])
    return None


def seen_in_hand(events: Sequence[Event], holder: int) -> list[int]:
    """The cards that all saw go into a seat's hand, and have not seen since."""
    return listed(Memory(1 - holder, events).seen_in_hand)


def lane_news(events: Sequence[Event]) -> dict[tuple[int, int], Event]:
    """By seat and lane, the last thing that happened there since the last attacker's turn began."""
    start = turn_start = 0
    for place, event in enumerate(events):
        if isinstance(event, told.TurnBegan):
            turn_start = place
        elif isinstance(event, told.PowerLaid | told.AttackSkipped):
            start = turn_start
    news: dict[tuple[int, int], Event] = {}
    for event in events[start:]:
        match event:
            case told.PointScored(seat, lane) | told.ArrowShot(seat, lane):
                news[1 - seat, lane] = event
            case told.Damaged(card=card) if card == NO_CARD:
                pass
            case told.Moved(seat, lane, _, gap):
                news.pop((seat, lane), None)
                news[seat, gap] = event
            case (
                told.Damaged(seat, lane)
                | told.JackExchanged(seat, lane)
                | told.Regrouped(seat, lane)
                | told.Reinforced(seat, lane)
            ):
                news[seat, lane] = event
    return news


def news_word(event: Event) -> str:
    match event:
        case told.Damaged(unit=card) | told.JackExchanged(unit=card):
            return f"was {format_card(card)}"
        case told.ArrowShot(target=card):
            return f"{format_card(card)} shot"
        case told.Moved():
            return "moved"
        case told.Reinforced():
            return "new"
    return ""
