"""Which words explain each thing on the board: at a glance, and in full."""

from textual.content import Content

from battletable_coach.red_cliffs.previews import (
    about_card,
    about_move,
    card_heading,
    card_in_brief,
    explain_pile,
    explain_seat,
)
from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import (
    explain_command,
    named,
)
from battletable_games.red_cliffs.words.explanations import (
    about_all_piles,
    about_scoring,
)
from battletable_tui.look.canvas import Target
from battletable_tui.red_cliffs.painting import paint


def glance(scene: CliffsScene, target: Target) -> Content:
    """A sentence or two about what the cursor rests on."""
    view = scene.view
    match target:
        case ("hand", int(card), _):
            return paint(card_in_brief(view, card))
        case ("pile", int(pile)):
            cards = named(*reversed(view.piles[pile])) or "empty"
            return paint((f"Pile {PILE_LETTERS[pile]}, from the top: ", cards))
        case ("seat", int(seat)) if command := view.command_of(seat):
            return paint(f"{command.name}: {explain_command(command)}")
    return Content()


def explanation(scene: CliffsScene, target: Target) -> tuple[str, Content]:
    """A heading and its text."""
    view = scene.view
    match target:
        case ("hand" | "leftover", int(card), *_):
            return card_heading(card), paint(about_card(scene, card))
        case ("pile", int(pile)):
            heading, text = explain_pile(scene, pile)
            return heading, paint(text)
        case ("seat" | "command", int(seat)):
            heading, text = explain_seat(scene, seat)
            return heading, paint(text)
        case ("move" | "set", int(move)) if move in scene.moves:
            return "This move", paint(about_move(scene, move))
        case ("do", "piles"):
            return "Piles", paint(about_all_piles(view))
    return "Scoring", paint(about_scoring(view))
