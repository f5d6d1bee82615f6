"""Every seat's score, Command card, hand size and score cards: as rows, or as boxes."""

from textual.content import Content

from battletable_coach.red_cliffs.recap import newly_kept
from battletable_games.phrases import counted
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS
from battletable_games.red_cliffs.engine.scoring import score_lines
from battletable_games.red_cliffs.words.cards import category_name
from battletable_games.state import NOBODY
from battletable_tui.look.canvas import Canvas
from battletable_tui.look.cards import NO_CARD, CardSize, draw_card
from battletable_tui.look.painter import points
from battletable_tui.look.text import clip, fit, plain
from battletable_tui.red_cliffs.drawing.picture import Picture, seat_name
from battletable_tui.red_cliffs.faces import face, word, words

_SLOTS = 4 * MOST_SCORE_CARDS
_BOX_ROWS = 5
#: What a row takes beside the name and the Command card.
_FIXED = 3 + 5 + 2 + 10 + _SLOTS + 5 + 1
_WIDEST_NAME, _WIDEST_COMMAND = 30, 22


def draw_headings(canvas: Canvas, y: int, picture: Picture, *, second_rows: bool) -> None:
    hands = bool(picture.scene.open_views) and not second_rows
    middle = "Hand" if hands else "Command card" if picture.view.commands else ""
    row = _row(canvas.width, hands, "", "Score", middle, "Hand", "Score cards", "Worth")
    canvas.put(3, y, row.stylize("$muted"))


def draw_rows(canvas: Canvas, y: int, picture: Picture, *, second_rows: bool) -> int:
    """Open hands get `second_rows`, or else the Command cards' column. Returns the next row."""
    scene, view = picture.scene, picture.view
    hands = bool(scene.open_views) and not second_rows
    for seat in range(view.seats):
        name_width = _widths(canvas.width, hands)[0]
        row = _row(
            canvas.width,
            hands,
            _name(picture, seat, name_width),
            Content.styled(str(view.scores[scene.seats[seat].side]), "bold"),
            words(scene.open_views[seat].hand) if hands else _command(picture, seat),
            _hand_size(picture, seat),
            _score_chips(picture, seat),
            points(view.worth_of(seat)),
        )
        line = Content.assemble(" ", _turn_mark(picture, seat), " ", row)
        if _is_acting(picture, seat):
            line = line.stylize_before("on $primary 12%")
        canvas.put(0, y, line, ("seat", seat))
        y += 1
        if second_rows:
            canvas.put(5, y, clip(words(scene.open_views[seat].hand), canvas.width - 6))
            y += 1
    return y


def box_rows(picture: Picture) -> int:
    seats = picture.view.seats
    return -(-seats // _columns(seats)) * _box_height(picture)


def draw_boxes(canvas: Canvas, y: int, picture: Picture) -> int:
    columns, height = _columns(picture.view.seats), _box_height(picture)
    width = (canvas.width - 2) // columns
    for seat in range(picture.view.seats):
        row, column = divmod(seat, columns)
        _draw_box(canvas, 1 + column * width, y + row * height, width, picture, seat)
    return y + box_rows(picture)


def _columns(seats: int) -> int:
    return 2 if seats <= 6 else 3


def _box_height(picture: Picture) -> int:
    has_spare_row = picture.view.seats <= 4 or (
        picture.view.seats <= 6 and picture.scene.open_views
    )
    return _BOX_ROWS + bool(has_spare_row)


def _draw_box(canvas: Canvas, x: int, y: int, width: int, picture: Picture, seat: int) -> None:
    scene, view, target = picture.scene, picture.view, ("seat", seat)
    acting, inner, height = _is_acting(picture, seat), width - 4, _box_height(picture)
    canvas.box(x, y, width, height, style="$primary" if acting else "")
    score = Content.assemble(" score ", (f"{view.scores[scene.seats[seat].side]} ", "bold"))
    name = _name(picture, seat, width - 9 - score.cell_length)
    mark = _turn_mark(picture, seat) + " " if acting else Content()
    canvas.put(x + 1, y, Content.assemble(" ", mark, name, " "), target)
    canvas.put(x + width - 2 - score.cell_length, y, score, target)
    hand = Content.styled(f"{counted(view.hand_sizes[seat], 'card')} in hand", "$muted")
    value = Content.assemble(("worth ", "$muted"), points(view.worth_of(seat)))
    detail = words(scene.open_views[seat].hand) if scene.open_views else _groups(picture, seat)
    if _columns(view.seats) == 2:
        cards = sorted(view.score_cards[seat])
        for slot in range(MOST_SCORE_CARDS):
            shown = face(cards[slot]) if slot < len(cards) else NO_CARD
            canvas.put_lines(x + 2 + slot * 5, y + 1, draw_card(shown, CardSize.COMPACT), target)
        facts = [fit(fact, inner - 31) for fact in (_command(picture, seat), hand, value)]
        canvas.put_lines(x + 33, y + 1, facts, target)
        if height > _BOX_ROWS:
            canvas.put(x + 2, y + 4, fit(detail, inner), target)
        return
    rows = [
        _score_chips(picture, seat) + fit(points(view.worth_of(seat)), inner - _SLOTS, "right"),
        fit(detail, inner),
        fit(_command(picture, seat), inner - 9) + fit(_hand_size(picture, seat), 9, "right"),
    ]
    canvas.put_lines(x + 2, y + 1, rows, target)


def _widths(width: int, hands: bool) -> tuple[int, int]:
    spare = width - _FIXED
    if hands:
        return 10, spare + 9 - 10
    command = min(_WIDEST_COMMAND, max(13, spare * 2 // 5))
    return min(_WIDEST_NAME, spare - command), command


def _row(width: int, hands: bool, *cells: str | Content) -> Content:
    name, score, middle, size, cards, value = cells
    name_width, middle_width = _widths(width, hands)
    return Content.assemble(
        fit(name, name_width),
        fit(score, 5, "right"),
        "  ",
        fit(middle, middle_width),
        " " if hands else Content("  ") + fit(size, 8),
        fit(cards, _SLOTS),
        fit(value, 5, "right"),
        " ",
    )


def _name(picture: Picture, seat: int, width: int) -> Content:
    scene = picture.scene
    note = scene.seats[seat].mark or ("you" if seat == scene.seat else "")
    if scene.seats[seat].name.lower() == note or width < len(note) + 8:
        note = ""
    tail = Content.styled(f" ({note})" if note else "", "$muted" if note == "you" else "$warning")
    name = clip(seat_name(scene, seat), width - tail.cell_length)
    return (name.stylize("reverse") if picture.cursor == ("seat", seat) else name) + tail


def _is_acting(picture: Picture, seat: int) -> bool:
    view = picture.view
    return picture.is_in_play and seat == (
        view.active_seat if view.deciding_seat == NOBODY else view.deciding_seat
    )


def _turn_mark(picture: Picture, seat: int) -> Content:
    return Content.styled("►" if _is_acting(picture, seat) else " ", "bold $primary")


def _hand_size(picture: Picture, seat: int) -> Content:
    size = picture.view.hand_sizes[seat]
    return Content.styled(counted(size, "card") if size < 10 else f"{size} held", "$muted")


def _command(picture: Picture, seat: int) -> Content:
    command = picture.view.command_of(seat)
    return plain(command.name if command else "", "$secondary")


def _score_chips(picture: Picture, seat: int) -> Content:
    cards = sorted(picture.view.score_cards[seat])
    chips = [fit(word(card), 3).stylize_before(f"on {face(card).colour} 14%") for card in cards] + [
        Content.styled(" · ", "$faint")
    ] * (MOST_SCORE_CARDS - len(cards))
    for kept in newly_kept(picture.scene, seat) & set(cards):
        chips[cards.index(kept)] = chips[cards.index(kept)].stylize("underline")
    return Content(" ").join(chips) + " "


def _groups(picture: Picture, seat: int) -> Content:
    lines = score_lines(picture.view.score_cards[seat], picture.view.rules)
    text = " · ".join(f"{category_name(line.category)} {line.points}" for line in lines)
    return Content.styled(text.replace("Different colours", "Colours"), "$muted")
