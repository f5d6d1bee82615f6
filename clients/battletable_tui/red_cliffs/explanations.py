"""What a thing on the board is, by the table's own rules: at a glance, and in full."""

from textual.content import Content

from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_coach.red_cliffs.worth import gain, gain_words, prospect
from battletable_games.phrases import counted, listed
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import PILE_A, is_wild
from battletable_games.red_cliffs.engine.rules import LAST_LAP_CARDS, MOST_SCORE_CARDS, Rules
from battletable_games.red_cliffs.engine.scoring import score_lines
from battletable_games.red_cliffs.engine.sets import completions
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import (
    action_name,
    card_name,
    category_name,
    explain_action,
    explain_card,
    explain_command,
    explain_event,
)
from battletable_tui.look.canvas import Target
from battletable_tui.look.text import fit, plain
from battletable_tui.red_cliffs.faces import points, word, words
from battletable_tui.red_cliffs.guide import score_table


def action_line(card: int, rules: Rules) -> str:
    action = rules.action_of(card)
    return f"{action_name(action)}: {explain_action(action)}"


def glance(scene: CliffsScene, target: Target) -> Content:
    """A sentence or two about what the cursor rests on."""
    view = scene.view
    match target:
        case ("hand", int(card), _) if not is_wild(card):
            return _company(view, card)
        case ("hand", int(card), _):
            return word(card) + f": {explain_card(card, view.rules)}"
        case ("pile", int(pile)):
            cards = words(reversed(view.piles[pile])) or Content("empty")
            return Content(f"Pile {PILE_LETTERS[pile]}, from the top: ") + cards
        case ("seat", int(seat)) if command := view.command_of(seat):
            return plain(f"{command.name}: {explain_command(command)}")
    return Content()


def explanation(scene: CliffsScene, target: Target) -> tuple[str, Content]:
    """A heading and its text."""
    view = scene.view
    match target:
        case ("hand" | "leftover", int(card), *_):
            return card_name(card)[:1].upper() + card_name(card)[1:], _card(scene, card)
        case ("pile", int(pile)):
            top = [_card(scene, card) for card in view.piles[pile][-1:]]
            return f"Pile {PILE_LETTERS[pile]}", _paragraphs(_pile(scene, pile), *top)
        case ("seat" | "command", int(seat)):
            return scene.seats[seat].name, _seat(scene, seat)
        case ("move" | "set", int(move)) if move in scene.moves and scene.prompt:
            return "This move", _paragraphs(
                plain(f"{scene.prompt.label(move)}."), *_cards(scene, move)
            )
        case ("do", "piles"):
            piles = [_pile(scene, pile) for pile in range(len(view.piles))]
            return "Piles", _paragraphs(*piles, _hidden_piles(scene))
    return "Scoring", _paragraphs(_levels(scene), score_table(view.rules))


def _company(view: RedCliffsView, card: int) -> Content:
    """What a player weighs before a discard."""
    rest = list(view.hand)
    rest.remove(card)
    table = view.powers_of(view.seat).sets
    near = [other for other in rest if not is_wild(other) and completions(table, card, other)]
    start = word(card) + f", the {card_name(card)}, "
    if not near:
        return start + "has no partner for a set in your hand."
    return Content.assemble(start, "could be in a set with ", words(dict.fromkeys(near)), ".")


def _paragraphs(*parts: Content) -> Content:
    return Content("\n\n").join(part for part in parts if part)


def _cards(scene: CliffsScene, move: int) -> list[Content]:
    kind = moves.kind_of(move)
    if kind in (moves.SET, moves.PENG):
        return [_card(scene, moves.kept_of(move))]
    has_card = kind not in (move, moves.RAID)
    return [_card(scene, moves.card_of(move))] if has_card else []


def _card(scene: CliffsScene, card: int) -> Content:
    view = scene.view
    text = word(card) + f": {explain_card(card, view.rules)}"
    if scene.seat is None or len(view.score_cards[view.seat]) >= MOST_SCORE_CARDS:
        return text
    why = gain_words(view, card) or prospect(view, card)
    value = Content("As your next score card: ") + points(gain(view, card))
    return _paragraphs(text, value + (f" ({why})." if why else "."))


def _pile(scene: CliffsScene, pile: int) -> Content:
    cards = scene.view.piles[pile]
    use = "Zeros and TZQs; no set takes from it" if pile == PILE_A else "a set may use its top card"
    heading = Content.assemble((f"Pile {PILE_LETTERS[pile]}", "bold"), (f" ({use})\n", "$muted"))
    return heading + (Content("From the top: ") + words(reversed(cards)) if cards else "Empty.")


def _hidden_piles(scene: CliffsScene) -> Content:
    view, rules = scene.view, scene.view.rules
    text = (
        f"The draw pile has {counted(view.draw_pile_size, 'card')}. When it runs out, the Trash "
        f"({counted(view.trash_size, 'card')}) is shuffled. Nobody may look through either."
    )
    if rules.event_enabled:
        text += f" One card is the Event, {rules.event_name}. {explain_event(rules)}"
    return plain(text, "$muted")


def _seat(scene: CliffsScene, seat: int) -> Content:
    view = scene.view
    cards, command = view.score_cards[seat], view.command_of(seat)
    parts = []
    if command:
        title = Content("Command card: ") + plain(command.name, "bold $secondary")
        parts.append(title + f"\n{explain_command(command)}")
    rows = [Content("Score cards: ") + (words(cards) or "none yet")]
    for line in score_lines(cards, view.rules):
        rows.append(fit(f"  {category_name(line.category)}", 21) + f"{line.points:>3}  ")
        rows[-1] += words(line.cards)
    if bonus := view.powers_of(seat).bonus(len(cards)):
        rows.append(fit("  Command card", 21) + f"{bonus:>3}")
    rows.append(Content.styled(f"{'  Worth now':<21}{view.worth_of(seat):>3}", "bold"))
    hand = Content(f"Hand: {counted(view.hand_sizes[seat], 'card')}")
    if scene.open_views:
        hand += Content("  ") + words(scene.open_views[seat].hand)
    return _paragraphs(*parts, Content("\n").join(rows), hand)


def _levels(scene: CliffsScene) -> Content:
    view = scene.view
    levels = [str(level) for level in view.rules.levels if level < view.target]
    return Content(
        f"The last lap begins when a player ends a turn with {LAST_LAP_CARDS} score cards. Then "
        f"all score. {view.target} ends the game; any less falls back to a level: {listed(levels)}."
    )
