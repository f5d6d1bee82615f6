"""The review as it is drawn: the graph, what cost most, and the chosen decision."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from battletable_games.phrases import counted, listed
from battletable_tui.coach.graph import Graph
from battletable_tui.coach.judging import MOST_MISTAKES, Findings, Verdict
from battletable_tui.coach.options_panel import Option
from battletable_tui.coach.wording import name_and_reason, percent
from battletable_tui.look.canvas import Canvas, button, target_of
from battletable_tui.look.text import clip, fit, plain

_WIDEST = 132
_TALLEST_GRAPH = 20
_DETAIL_ROWS = 4
_BAR = 12
_DATE_GAP = 4
#: The least loss for each word.
_GRADES = ((0.15, "Blunder", "$error"), (0.06, "Mistake", "$warning"), (0.0, "Slip", "$secondary"))


class ReviewSheet(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "ReviewSheet { height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    class Opened(Message):
        """The chosen decision is wanted in the replay."""

    def __init__(self, findings: Findings) -> None:
        super().__init__()
        self.findings = findings
        self.fault = ""
        self._picked: int | None = None
        self._graph: Graph | None = None
        self._options: dict[tuple[int, Verdict], list[Option]] = {}

    @property
    def chosen(self) -> int | None:
        """The decision that was picked; until one is, the dearest."""
        if self._picked is not None or not self.findings.moments:
            return self._picked
        return next(iter(self.findings.mistakes()), 0)

    def choose(self, number: int) -> None:
        if self.findings.moments:
            self._picked = min(max(0, number), len(self.findings.moments) - 1)
            self.refresh()

    def options(self, number: int) -> list[Option]:
        """The search's choice, unless that was played; then what was played."""
        findings = self.findings
        if (verdict := findings.verdicts.get(number)) is None:
            return []
        if (number, verdict) not in self._options:
            scene = findings.timeline.scene(findings.moments[number], findings.seat, asking=True)
            self._options[number, verdict] = [
                Option((each.move,), each.chance, *name_and_reason(scene, [each.move]))
                for each in dict.fromkeys((verdict.best, verdict.played))
            ]
        return self._options[number, verdict]

    def drawn(self) -> Canvas:
        canvas = Canvas(*self.size)
        width = min(canvas.width, _WIDEST)
        x, airy = (canvas.width - width) // 2, int(canvas.height >= 30)
        list_rows = MOST_MISTAKES + 2
        graph_rows = min(_TALLEST_GRAPH, canvas.height - 1 - list_rows - _DETAIL_ROWS - 4 * airy)
        if width < 40 or graph_rows < 5:
            return canvas
        progress = clip(self._progress(), width - 24)
        canvas.put(x + 1, airy, fit(self._outcome(), width - 2 - progress.cell_length) + progress)
        y = 1 + 2 * airy
        self._draw_graph(canvas, x, y, width, graph_rows)
        self._draw_mistakes(canvas, x, y + graph_rows, width, list_rows)
        self._draw_chosen(canvas, x + 2, y + graph_rows + list_rows + airy, width - 4)
        return canvas

    def render(self) -> Content:
        return self.drawn().content()

    def on_click(self, event: events.Click) -> None:
        match target_of(event):
            case ("graph",) if self._graph is not None:
                self.choose(self._graph.point_at(event.x))
            case ("decision", int(number)):
                self.choose(number)
                if event.chain > 1:
                    self.post_message(self.Opened())
            case ("open",):
                self.post_message(self.Opened())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.styles.pointer = "default" if target_of(event) is None else "pointer"

    def _outcome(self) -> Content:
        record, seat = self.findings.timeline.record, self.findings.seat
        name, winners = clip(record.names[seat], 16), [record.names[n] for n in record.winners]
        if seat in record.winners:
            return Content.assemble(name, " won").stylize("bold $success")
        ending = f" lost to {listed(winners)}" if winners else " drew"
        return (name + plain(ending)).stylize("bold")

    def _progress(self) -> Content:
        findings = self.findings
        done, whole = len(findings.verdicts), len(findings.moments)
        if self.fault:
            return plain(self.fault, "bold $error")
        if findings.is_complete:
            return plain(f"{counted(whole, 'decision')} judged", "$muted")
        if findings.suspects:
            return plain(f"Looking again at {counted(len(findings.suspects), 'decision')}…")
        full = _BAR * done // max(1, whole)
        bar = ("█" * full, "$secondary"), ("░" * (_BAR - full), "$faint")
        return Content.assemble(f"Judging {done} of {whole} ", *bar)

    def _draw_graph(self, canvas: Canvas, x: int, y: int, width: int, rows: int) -> None:
        findings, record = self.findings, self.findings.timeline.record
        canvas.box(x, y, width, rows, plain("Chance to win, as it looked at each decision", "bold"))
        even, end = 1 / record.setup.shape.sides, len(findings.moments)
        chances = {number: verdict.best.chance for number, verdict in findings.verdicts.items()}
        chances[end] = float(findings.seat in record.winners) if record.winners else even
        graph = self._graph = Graph(canvas, x + 1, y + 1, width - 3, rows - 3, end + 1)
        graph.draw(chances, even, self.chosen)
        below = y + rows - 2
        self._draw_dates(canvas, graph, below + 1, x + width - 1)
        columns = graph.label_columns(findings.mistakes())
        if self.chosen is not None and self.chosen not in columns:
            canvas.put(graph.column_of(self.chosen), below, Content.styled("▲", "bold $primary"))
        for place, number in enumerate(findings.mistakes(), 1):
            style = "reverse $primary" if number == self.chosen else _grade(findings, number)[1]
            mark = Content.styled(str(place), f"bold {style}")
            canvas.put(columns[number], below, mark, ("decision", number))

    def _draw_dates(self, canvas: Canvas, graph: Graph, y: int, right: int) -> None:
        """Along the bottom edge: where rounds begin, or turns in a game without rounds."""
        free, last = 0, ""
        for number, moment in enumerate(self.findings.moments):
            date, x = self.findings.timeline.dates[moment], graph.column_of(number)
            label = f"┴round {date.round}" if date.round else f"┴turn {date.turn}"
            if label != last and any(date) and free <= x <= right - len(label):
                free = canvas.put(x, y, Content.styled(label, "$muted")) + _DATE_GAP
            last = label

    def _draw_mistakes(self, canvas: Canvas, x: int, y: int, width: int, rows: int) -> None:
        findings = self.findings
        canvas.box(x, y, width, rows, plain("What cost most", "bold"))
        mistakes = findings.mistakes()
        if not mistakes and not self.fault:
            text = "No move was clearly worse than the search's own." * findings.is_complete
            canvas.put(x + 2, y + 1, plain(text or "Nothing so far.", "$muted"))
        widest = max((len(self._date(number)) for number in mistakes), default=0)
        for place, number in enumerate(mistakes, 1):
            (grade, colour), current = _grade(findings, number), number == self.chosen
            row = Content.assemble(
                (f"{'►' if current else ' '} {place} ", "bold $primary"),
                (f"{grade:<8}{_cost(findings.verdicts[number]):>4}", colour),
                (f"  {self._date(number):<{widest}}  ", "$muted"),
                plain(self.options(number)[-1].name, "bold" if current else ""),
            )
            canvas.put(x + 2, y + place, fit(row, width - 4), ("decision", number))

    def _draw_chosen(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        if (number := self.chosen) is None:
            return
        enter_key = self.app.get_key_display(Binding("enter", "open"))
        opener = button(enter_key, "See it in the replay", ("open",))
        canvas.put(x, y, plain(self._date(number), "bold"))
        canvas.put(x + width - opener.cell_length, y, opener)
        if not (options := self.options(number)):
            canvas.put(x, y + 1, plain("Not judged yet.", "$muted"))
            return
        best, played, verdict = options[0], options[-1], self.findings.verdicts[number]
        rows = [_line("Played", played)]
        if verdict.is_mistake:
            rows += [_line("Better", best), plain(f"{'':13}{best.reason}", "$muted")]
        elif best is played:
            rows.append(plain(f"{'':13}The search's choice too: {best.reason}", "$muted"))
        else:
            note = "The search leans that way, but found no clear mistake."
            rows += [_line("Or", best), plain(f"{'':13}{note}", "$muted")]
        canvas.put_lines(x, y + 1, [clip(row, width) for row in rows])

    def _date(self, number: int) -> str:
        return str(self.findings.timeline.dates[self.findings.moments[number]])


def _grade(findings: Findings, number: int) -> tuple[str, str]:
    loss = findings.verdicts[number].played.loss
    return next((word, colour) for least, word, colour in _GRADES if loss >= least)


def _cost(verdict: Verdict) -> str:
    """The difference of the two chances as they are shown."""
    return f"−{round(100 * verdict.best.chance) - round(100 * verdict.played.chance)}%"


def _line(lead: str, option: Option) -> Content:
    chance = (f"{percent(option.chance):>4}  ", "bold")
    return Content.assemble((f"{lead:<7}", "$muted"), chance, plain(option.name))
