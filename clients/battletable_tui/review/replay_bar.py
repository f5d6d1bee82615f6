"""The replay's line of controls: buttons, a slider, the date and whose view it is."""

from textual.content import Content

from battletable_coach.timeline import Timeline
from battletable_tui.look.canvas import button, clickable
from battletable_tui.look.text import clip, fit

_VIEW_WIDTH = 24
_LONGEST_NAME = 9
_SHORTEST_SLIDER = 8


def replay_bar(
    timeline: Timeline, moment: int, view: Content, playing: bool, width: int
) -> Content:
    """Each part keeps its place from one moment to the next, so that it can be clicked again."""
    buttons = (
        ("«", "turn(-1)"),
        ("‹", "step(-1)"),
        ("Stop" if playing else "Play", "run"),
        ("›", "step(1)"),
        ("»", "turn(1)"),
    )
    controls = Content().join(
        clickable(Content.styled(f"[{label}]", "$primary"), ("replay", action))
        for label, action in buttons
    )
    date_width = max(len(str(date)) for date in set(timeline.dates))
    date = fit(str(timeline.dates[moment]), date_width)
    length = max(_SHORTEST_SLIDER, width - controls.cell_length - date_width - _VIEW_WIDTH - 3)
    knob = round(moment * (length - 1) / max(1, timeline.last))
    slider = Content().join(
        clickable(
            Content.styled(*_slider_cell(cell, knob)),
            ("moment", round(cell * timeline.last / (length - 1))),
        )
        for cell in range(length)
    )
    return Content(" ").join([controls, slider, date, fit(view, _VIEW_WIDTH, "right")])


def view_switches(viewer: str, open_hands: bool) -> Content:
    hands = f"{'■' if open_hands else '□'} Hands"
    view = button("v", clip(viewer, _LONGEST_NAME), ("replay", "view"))
    return view + button("o", hands, ("replay", "open_hands"))


def _slider_cell(cell: int, knob: int) -> tuple[str, str]:
    if cell > knob:
        return "─", "$muted"
    return "●" if cell == knob else "━", "$primary"
