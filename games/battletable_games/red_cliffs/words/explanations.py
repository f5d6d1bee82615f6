"""What the piles, a seat and the levels are, by the table's own rules."""

from battletable_games.phrases import counted, listed
from battletable_games.prose import (
    FigureRow,
    Prose,
    Tone,
    Toned,
    joined,
)
from battletable_games.red_cliffs.engine.cards import PILE_A
from battletable_games.red_cliffs.engine.rules import LAST_LAP_CARDS
from battletable_games.red_cliffs.engine.scoring import score_lines
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import (
    category_name,
    explain_command,
    explain_event,
    named,
)
from battletable_games.red_cliffs.words.guide import score_table


def about_pile(view: RedCliffsView, pile: int) -> Prose:
    cards = view.piles[pile]
    use = "Zeros and TZQs; no set takes from it" if pile == PILE_A else "a set may use its top card"
    listing = ("From the top: ", named(*reversed(cards))) if cards else "Empty."
    return Toned(f"Pile {PILE_LETTERS[pile]}"), Toned(f" ({use})\n", Tone.QUIET), listing


def about_all_piles(view: RedCliffsView) -> Prose:
    hidden = (
        f"The draw pile has {counted(view.draw_pile_size, 'card')}. When it runs out, the Trash "
        f"({counted(view.trash_size, 'card')}) is shuffled. Nobody may look through either."
    )
    if view.rules.event_enabled:
        hidden += f" One card is the Event, {view.rules.event_name}. {explain_event(view.rules)}"
    piles = [about_pile(view, pile) for pile in range(len(view.piles))]
    return joined("\n\n", [*piles, Toned(hidden, Tone.QUIET)])


def about_seat(view: RedCliffsView, seat: int, open_hand: tuple[int, ...] = ()) -> Prose:
    """`open_hand` is its hand, where a replay shows that."""
    cards, command = view.score_cards[seat], view.command_of(seat)
    parts: list[Prose] = []
    if command:
        title = Toned(command.name, Tone.TITLE)
        parts.append(("Command card: ", title, f"\n{explain_command(command)}"))
    rows: list[Prose] = [("Score cards: ", named(*cards) or "none yet")]
    for line in score_lines(cards, view.rules):
        name = category_name(line.category)
        rows.append(FigureRow(name, (line.points,), named(*line.cards), indented=True))
    if bonus := view.powers_of(seat).bonus(len(cards)):
        rows.append(FigureRow("Command card", (bonus,), indented=True))
    rows.append(Toned(FigureRow("Worth now", (view.worth_of(seat),), indented=True)))
    hand = joined("  ", [f"Hand: {counted(view.hand_sizes[seat], 'card')}", named(*open_hand)])
    return joined("\n\n", [*parts, joined("\n", rows), hand])


def about_scoring(view: RedCliffsView) -> Prose:
    levels = listed([str(level) for level in view.rules.levels if level < view.target])
    return (
        f"The last lap begins when a player ends a turn with {LAST_LAP_CARDS} score cards. Then "
        f"all score. {view.target} ends the game; any less falls back to a level: {levels}.\n\n",
        score_table(view.rules),
    )
