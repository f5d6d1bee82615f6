"""The top row: whose turn it is, and anything out of the ordinary that just happened."""

from textual.content import Content

from battletable_games.red_cliffs import events, moves
from battletable_games.red_cliffs.cards import NO_CARD
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.view import Phase
from battletable_tui.look.canvas import Canvas, button
from battletable_tui.look.text import clip, plain
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.faces import word
from battletable_tui.red_cliffs.places import CliffsScene

_NAME = 14


def draw_header(canvas: Canvas, picture: Picture) -> None:
    scene, view = picture.scene, picture.view
    x = canvas.put(1, 0, _turn(picture))
    if view.last_lap and picture.is_in_play:
        x = canvas.put(x + 1, 0, Content.styled(" LAST LAP ", "bold reverse $error"))
    room = canvas.width - x - 3
    if news := _news(scene):
        canvas.put(x + 2, 0, clip(news, room))
        return
    facts = Content.styled(f"Round {max(1, view.round)} · first to {view.target}", "$muted")
    if view.round > 1 or view.phase in (Phase.ROUND_END, Phase.OVER):
        facts = Content.assemble(facts, "  ", button("o", "Scores", ("do", "scores")))
    facts = clip(facts, room)
    canvas.put(canvas.width - 1 - facts.cell_length, 0, facts)


def _turn(picture: Picture) -> Content:
    scene, view = picture.scene, picture.view
    if not picture.is_in_play:
        states = {Phase.START: "Dealing", Phase.ROUND_END: "Round over", Phase.OVER: "Game over"}
        return Content.styled(states[view.phase], "bold")
    if view.active == scene.seat:
        return Content.styled(" YOUR TURN ", "bold reverse $primary")
    return (clip(scene.seats[view.active].name, _NAME) + "'s turn").stylize("bold")


def _news(scene: CliffsScene) -> Content | None:
    """The newest of the events that a player must not miss."""

    def who(seat: int) -> Content:
        return Content("You") if seat == scene.seat else clip(scene.seats[seat].name, _NAME)

    def flag(text: str) -> Content:
        return Content.assemble(plain(f" {text} ", "bold reverse $warning"), " ")

    for event in reversed(scene.events):
        match event:
            case events.RoundBegan():
                return None
            case events.SetMade(seat, move) if moves.kind_of(move) == moves.PENG:
                taken = Content.assemble(" took ", word(moves.third_of(move)))
                kept = f" from {PILE_LETTERS[moves.pile_of(move)]}, kept "
                return flag("PENG!") + who(seat) + taken + kept + word(moves.kept_of(move))
            case events.EventResolved():
                piles = " and ".join(PILE_LETTERS[pile] for pile in scene.rules.event_piles)
                return flag(scene.rules.event_name) + (
                    f"{piles} went to the Trash" if piles else ""
                )
            case events.Raided(seat, victim, card) if victim == scene.seat and card != NO_CARD:
                return flag("RAID") + who(seat) + " took your " + word(card)
            case events.LastLap(_, last_seat):
                return who(last_seat) + " will play the round's last turn"
    return None
