"""Which words explain each thing on the board: at a glance, and in full."""

from textual.content import Content

from battletable_coach.red_cliffs.previews import about_card, about_move, card_in_brief
from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import (
    card_name,
    explain_command,
    named,
)
from battletable_games.red_cliffs.words.explanations import (
    about_all_piles,
    about_pile,
    about_scoring,
    about_seat,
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
            return card_name(card)[:1].upper() + card_name(card)[1:], paint(about_card(scene, card))
        case ("pile", int(pile)):
            top = [("\n\n", about_card(scene, card)) for card in view.piles[pile][-1:]]
            return f"Pile {PILE_LETTERS[pile]}", paint((about_pile(view, pile), *top))
        case ("seat" | "command", int(seat)):
            hand = scene.open_views[seat].hand if scene.open_views else ()
            return scene.seats[seat].name, paint(about_seat(view, seat, hand))
        case ("move" | "set", int(move)) if move in scene.moves:
            return "This move", paint(about_move(scene, move))
        case ("do", "piles"):
            return "Piles", paint(about_all_piles(view))
    return "Scoring", paint(about_scoring(view))
