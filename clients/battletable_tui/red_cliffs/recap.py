"""What just happened, in fewer words than the log: only the moves that matter to the others."""

from collections.abc import Iterator

from textual.content import Content

from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_games.red_cliffs.engine import events, moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, NO_CARD
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import action_name, piles_name
from battletable_games.state import Event
from battletable_tui.look.text import clip, plain
from battletable_tui.red_cliffs.faces import word, words

_NAME = 14


def scored_rounds(scene: CliffsScene) -> list[events.RoundScored]:
    return [told.event for told in scene.history if isinstance(told.event, events.RoundScored)]


def this_round(scene: CliffsScene) -> Iterator[Event]:
    """The round's events, the newest first."""
    for told in reversed(scene.history):
        if isinstance(told.event, events.RoundBegan):
            return
        if told.event is not None:
            yield told.event


def since_own_turn(scene: CliffsScene) -> Iterator[Event]:
    """The newest first, back to the viewer's last set or discard; at most a lap."""
    turns = 0
    for event in this_round(scene):
        turns += isinstance(event, events.TurnBegan)
        if turns > scene.view.seats:
            return
        yield event
        if isinstance(event, events.SetMade | events.Discarded) and event.seat == scene.seat:
            return


def recap(scene: CliffsScene, rows: int) -> list[Content]:
    """The last few moves, the oldest first."""
    lines: list[Content] = []
    for event in this_round(scene):
        if len(lines) == rows:
            break
        if line := _line(scene, event):
            lines.append(line.stylize_before("$muted") if lines else line)
    return lines[::-1]


def headline(scene: CliffsScene) -> Content | None:
    """What nobody should miss, until play moves on. The viewer's lost card stays, as old news."""
    is_this_turn, movers = True, set[int]()
    for event in since_own_turn(scene):
        if flagged := _flag(scene, event):
            flag, seat = flagged
            # A refill can bring the Event in the very step that ends the turn.
            just_drawn = isinstance(event, events.EventResolved) and event in scene.events
            if movers <= {seat} and (is_this_turn or just_drawn):
                banner = (f" {flag} ", "bold reverse $warning")
                return Content.assemble(banner, " ", _line(scene, event))
        match event:
            case events.Raided(_, victim) if victim == scene.seat:
                return Content.assemble("Earlier: ", _line(scene, event)).stylize("$muted not bold")
            case events.LastLap() if event in scene.events:
                return _line(scene, event)
            case events.TurnBegan():
                is_this_turn = False
            case events.SetMade(seat) | events.Discarded(seat) | events.ActionTaken(seat):
                movers.add(seat)
    return None


def _flag(scene: CliffsScene, event: Event) -> tuple[str, int] | None:
    """The banner's word, and the seat whose doing it is."""
    match event:
        case events.Raided(seat, victim) if victim == scene.seat:
            return "RAID", seat
        case events.SetMade(seat, move) if moves.kind_of(move) == moves.PENG:
            return "PENG!", seat
        case events.EventResolved(seat):
            return "EVENT", seat
    return None


def _line(scene: CliffsScene, event: Event) -> Content:
    def say(seat: int, *parts: str | Content) -> Content:
        return Content.assemble(name(seat, "You"), " ", *parts)

    def name(seat: int, own: str = "you") -> Content:
        return Content(own) if seat == scene.seat else clip(scene.seats[seat].name, _NAME)

    match event:
        case events.SetMade(seat, move):
            pile, kept = moves.pile_of(move), word(moves.kept_of(move))
            source = "" if pile == FROM_HAND else f" from {PILE_LETTERS[pile]}"
            if moves.kind_of(move) == moves.PENG:
                return say(seat, "claimed ", word(moves.third_of(move)), source, ", kept ", kept)
            return say(seat, "made ", words(moves.cards_of(move)), source, ", kept ", kept)
        case events.Discarded(seat, card, pile, False):
            return say(seat, "discarded ", word(card), f" to {PILE_LETTERS[pile]}")
        case events.ActionTaken(seat, card):
            return say(seat, "used ", word(card), f" to {action_name(scene.rules.action_of(card))}")
        case events.Raided(seat, victim, card):
            return say(
                seat, "took ", "a card" if card == NO_CARD else word(card), " from ", name(victim)
            )
        case events.Salvaged(seat, card, pile):
            return say(seat, "took ", word(card), f" from {PILE_LETTERS[pile]}")
        case events.Redeployed(seat, score_card, hand_card):
            return say(seat, "put ", word(hand_card), " in place of ", word(score_card))
        case events.EventResolved():
            piles = piles_name(scene.rules.event_piles)
            return plain(f"{scene.rules.event_name} cleared {piles}")
        case events.LastLap(_, last_seat):
            return say(last_seat, "will play the round's last turn")
    return Content()
