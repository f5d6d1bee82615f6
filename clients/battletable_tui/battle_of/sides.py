"""Draws what is around the lanes: the legend, names and points, the hands and the buttons."""

from textual.content import Content

from battletable_coach.battle_of.recollection import seen_in_hand
from battletable_coach.battle_of.spots import ENEMY, HAND, OWN, Spot
from battletable_games.battle_of.engine.cards import ACE, card_of
from battletable_games.battle_of.engine.moves import DONE, move_of
from battletable_games.battle_of.engine.units import has_advantage
from battletable_games.battle_of.engine.view import Phase
from battletable_games.battle_of.words.cards import UNIT_NAMES
from battletable_games.battle_of.words.moves import describe_move
from battletable_games.phrases import counted
from battletable_tui.battle_of.card_art import colour_of, draw_back, draw_unit, with_key, word
from battletable_tui.battle_of.picture import Picture
from battletable_tui.battle_of.selection import BUTTONS, Button
from battletable_tui.look.canvas import Canvas, button, clickable
from battletable_tui.look.text import clip

#: A card of the enemy's hand that the viewer knows. It can be explained, and not picked.
SEEN = "seen"
_MOST_PIPS = 12
_LONGEST_NAME = 16
_LABELS = {
    Button.ARROW: ("a", "Arrow"),
    Button.JACK: ("j", "Use the Jack"),
    Button.KING: ("k", "King's card"),
    Button.ROUT: ("r", "Rout"),
    Button.BACK: ("esc", "Back"),
}


def draw_sides(canvas: Canvas, picture: Picture) -> None:
    layout, view = picture.layout, picture.view
    if layout.legend is not None:
        canvas.centre(layout.legend, _legend())
    piles = f"draw {view.draw_pile_size} · discard {view.discard_pile_size}"
    piles = f"turn {view.turn} · {piles}" if view.turn else piles
    for row, y, note in (
        (ENEMY, layout.enemy_name, _enemy_hand(picture)),
        (OWN, layout.own_name, Content.styled(piles, "$muted")),
    ):
        end = canvas.put(layout.left + 1, y, _heading(picture, picture.seat_of(row)))
        right = layout.left + layout.width - 1
        note = clip(note, right - end - 1)
        canvas.put(right - note.cell_length, y, note)
    _draw_hand(canvas, picture)
    buttons = [_button(picture, kind) for kind in picture.selection.buttons()]
    canvas.centre(layout.buttons, Content("  ").join(buttons))


def _legend() -> Content:
    aces = [card_of(ACE, suit) for suit in range(len(UNIT_NAMES))]
    names = {
        ace: Content.styled(name, f"{colour_of(ace)} 75%")
        for ace, name in zip(aces, UNIT_NAMES, strict=True)
    }
    beaten = {ace: [names[other] for other in aces if has_advantage(ace, other)] for ace in aces}
    return Content("   ").join(
        Content.assemble(names[ace], " > ", Content(", ").join(others)).stylize_before("$muted")
        for ace, others in beaten.items()
        if others
    )


def _heading(picture: Picture, seat: int) -> Content:
    scene, view = picture.scene, picture.view
    info, points, goal = scene.seats[seat], view.armies[seat].points, view.rules.points_to_win
    starred = seat in (scene.winners or ())
    lit = starred or (view.active_seat == seat and view.phase is not Phase.OVER)
    widest = max(clip(other.name, _LONGEST_NAME).cell_length for other in scene.seats)
    name = Content.assemble(" ", clip(info.name, _LONGEST_NAME), " ")
    pips = Content.assemble(("●" * points, "$primary"), ("○" * (goal - points), "$muted"), " ")
    return Content.assemble(
        ("★" if starred else "►" if lit else " ", "bold $primary"),
        name.stylize("bold reverse $primary" if lit else "bold"),
        " " * (widest + 3 - name.cell_length),
        pips if goal <= _MOST_PIPS else "",
        (str(points), "bold"),
        (f"/{goal}", "$muted"),
        (f" {info.mark}" if info.mark else "", "bold $warning"),
    )


def _enemy_hand(picture: Picture) -> Content:
    seat = picture.seat_of(ENEMY)
    held = picture.view.armies[seat].hand_size
    if picture.scene.open_views:
        lead, cards = "holds", list(picture.view_of(seat).hand)
    elif (cards := seen_in_hand(picture.events, seat)) and held:
        lead = f"{counted(held, 'card')}, seen:"
    else:
        lead, cards = f"holds {counted(held, 'card')}", []
    words = [clickable(word(card), (SEEN, card)) for card in cards]
    return Content(" ").join([Content.styled(lead, "$muted"), *words])


def _draw_hand(canvas: Canvas, picture: Picture) -> None:
    layout, spots = picture.layout, picture.selection.spots(HAND)
    closed = picture.scene.seat is None and not picture.scene.open_views
    count = picture.view.armies[0].hand_size if closed else len(spots)
    if not count:
        canvas.centre(layout.hand + layout.card_height // 2, Content.styled("no cards", "$muted"))
        return
    pitch = min(layout.card_width + 1, (layout.width - layout.card_width) // max(1, count - 1))
    left = layout.left + (layout.width - layout.card_width - pitch * (count - 1)) // 2
    for place in range(count):
        if closed:
            canvas.put_lines(left + place * pitch, layout.hand, draw_back(layout))
            continue
        lines = draw_unit(spots[place].at, layout, picture.marks(spots[place]))
        if picture.numbered_row == HAND:
            lines = with_key(lines, place + 1)
        canvas.put_lines(left + place * pitch, layout.hand, lines, tuple(spots[place]))


def _button(picture: Picture, kind: Button) -> Content:
    selection, spot = picture.selection, Spot(BUTTONS, int(kind))
    current = selection.entered() == spot
    if kind is Button.CONFIRM:
        key, label = picture.enter_key, picture.draft.summary()
    elif kind is Button.DONE:
        key, label = "d", describe_move(move_of(DONE), picture.view)
    else:
        key, label = _LABELS[kind]
    return button(key, label, tuple(spot), current=current)
