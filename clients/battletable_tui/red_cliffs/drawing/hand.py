"""The hand, as cards. A larger hand gets smaller cards, and then chips."""

from textual.content import Content

from battletable_coach.red_cliffs.recap import just_drawn
from battletable_games.red_cliffs.engine import moves
from battletable_tui.look.canvas import Canvas, button
from battletable_tui.look.cards import CardSize, Mark, draw_card, draw_chip
from battletable_tui.look.text import fit
from battletable_tui.red_cliffs.cursor import target_at
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.faces import face
from battletable_tui.red_cliffs.selection import DIGITS

_CHIP = 5


def draw_hand(canvas: Canvas, y: int, picture: Picture, size: CardSize) -> None:
    """On the rows of a card of this size, and one more for the keys."""
    cards, room = max(1, len(picture.hand) + len(_leftovers(picture))), canvas.width - 2
    for fitting in (size, CardSize.COMPACT):
        if cards * fitting.width <= room:
            step = min(max(7, fitting.width + 1), room // cards)
            _draw_cards(canvas, y + size.height - fitting.height, picture, fitting, step)
            return
    _draw_chips(canvas, y, picture, size.height + 1)


def _draw_cards(canvas: Canvas, y: int, picture: Picture, size: CardSize, step: int) -> None:
    new, x = just_drawn(picture.scene), 2 if step > size.width else 1
    for index, spot in enumerate(picture.hand):
        lines = draw_card(face(spot.card), size, picture.marks(spot))
        key = DIGITS[index] if picture.draft.takes_cards and index < len(DIGITS) else ""
        label = Content.styled(key, "bold $primary")
        if spot in new:
            label = Content(" " * bool(key)).join([label, Content.styled("new", "$success")])
        canvas.put_lines(x, y, [*lines, fit(label, size.width, "center")], target_at(spot))
        x += step
    _draw_leftovers(canvas, y, picture, size)


def _draw_leftovers(canvas: Canvas, y: int, picture: Picture, size: CardSize) -> None:
    """At the right. The one that would be placed next looks picked."""
    leftovers, placing = _leftovers(picture), picture.draft.of_kind(moves.PLACE)
    meant = [moves.card_of(move) for move in placing if picture.cursor == ("move", move)]
    width = len(leftovers) * size.width
    x = canvas.width - 1 - width
    label = fit("left over" if width > size.width else "left", width, "center")
    canvas.put(x, y + size.height, label.stylize("bold $primary"))
    for card in leftovers:
        lines = draw_card(face(card), size, Mark.PICKED if card in meant else Mark.NONE)
        x = canvas.put_lines(x, y, lines, ("leftover", card))


def _draw_chips(canvas: Canvas, y: int, picture: Picture, rows: int) -> None:
    """House rules can make a hand that fills even these, so it has pages."""
    across = (canvas.width - 2) // _CHIP
    targets, each = [target_at(spot) for spot in picture.hand], rows * across - 1
    first = targets.index(picture.cursor) // each * each if picture.cursor in targets else 0
    for index, spot in enumerate(picture.hand[first : first + each]):
        row, column = divmod(index, across)
        chip = draw_chip(face(spot.card), picture.marks(spot))
        canvas.put(1 + column * _CHIP, y + row, chip, target_at(spot))
    if len(targets) > each:
        following = targets[first + each if first + each < len(targets) else 0]
        canvas.put(1 + (across - 1) * _CHIP, y + rows - 1, button("", "›", ("more", *following)))


def _leftovers(picture: Picture) -> tuple[int, ...]:
    return picture.view.leftovers if picture.view.deciding_seat == picture.scene.seat else ()
