"""The coach's text as the protocol has it, with words for a client that is used by touch."""

from collections.abc import Iterator, Mapping

from battletable.v1 import coach_service_pb2 as pb
from battletable_games import prose as parts
from battletable_games.prose import Prose, Tone

_EVERY_BOARDS_CONTROLS = {
    "confirm": "Confirm",
    "back": "Back",
    "help": "Rules",
    "hint": "Hint",
    "review": "Review",
    "how to pick": "tap it",
}


class ProseWriter:
    def __init__(self, controls: Mapping[str, str]) -> None:
        """`controls` has the words for each `ControlName` of one game."""
        self.controls = {**_EVERY_BOARDS_CONTROLS, **controls}

    def __call__(self, prose: Prose) -> pb.Prose | None:
        """None if there is nothing to read, so that the field stays absent."""
        spans = [span for span in self._spans(prose, None) if span.text]
        return pb.Prose(spans=spans) if spans else None

    def _spans(self, prose: Prose, tone: Tone | None) -> Iterator[pb.Span]:
        if isinstance(prose, tuple):
            for part in prose:
                yield from self._spans(part, tone)
        elif isinstance(prose, parts.Toned):
            yield from self._spans(prose.prose, prose.tone)
        else:
            span = self._span(prose)
            if tone:
                span.tone = getattr(pb.Span, f"TONE_{tone.name}")
            yield span

    def _span(self, part: Prose) -> pb.Span:
        match part:
            case parts.CardName(label):
                return pb.Span(text=label, card=label)
            case parts.SeatName(name):
                return pb.Span(text=name)
            case parts.ControlName(control):
                return pb.Span(text=self.controls[control], control=control)
            case parts.Gain(points):
                return pb.Span(text=f"{points:+}", gain=points)
            case parts.FigureRow(label, figures, remark):
                cells = ["" if figure is None else str(figure) for figure in figures]
                row = pb.Span.Row(label=label, figures=cells, remark=self(remark))
                after = "".join(span.text for span in row.remark.spans)
                return pb.Span(text="  ".join(filter(None, [label, *cells, after])), row=row)
        assert isinstance(part, str)
        return pb.Span(text=part)
