"""The review as it is drawn: the graph, what cost most, and the chosen decision."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from battletable_coach.options import RatedOption, percent
from battletable_coach.review import MOST_MISTAKES, Findings, Grade
from battletable_games.phrases import counted, listed
from battletable_tui.look.canvas import Canvas, button, target_of
from battletable_tui.look.text import clip, fit, plain
from battletable_tui.review.graph import Graph

_WIDEST = 132
_TALLEST_GRAPH = 20
_DETAIL_ROWS = 4
_BAR = 12
_DATE_GAP = 4
_COLOURS = {Grade.BLUNDER: "$error", Grade.MISTAKE: "$warning", Grade.SLIP: "$secondary"}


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

    @property
    def chosen(self) -> int | None:
        """The decision that was picked; until one is, the worst."""
        if self._picked is not None or not self.findings.moments:
            return self._picked
        return next(iter(self.findings.mistakes()), 0)

    def choose(self, number: int) -> None:
        if self.findings.moments:
            self._picked = min(max(0, number), len(self.findings.moments) - 1)
            self.refresh()

    def drawn(self) -> Canvas:
        canvas = Canvas(*self.size)
        width = min(canvas.width, _WIDEST)
        x, margin = (canvas.width - width) // 2, int(canvas.height >= 30)
        list_rows = MOST_MISTAKES + 2
        graph_rows = min(_TALLEST_GRAPH, canvas.height - 1 - list_rows - _DETAIL_ROWS - 4 * margin)
        if width < 40 or graph_rows < 5:
            return canvas
        progress = clip(self._progress(), width - 24)
        canvas.put(x + 1, margin, fit(self._outcome(), width - 2 - progress.cell_length) + progress)
        y = 1 + 2 * margin
        self._draw_graph(canvas, x, y, width, graph_rows)
        self._draw_mistakes(canvas, x, y + graph_rows, width, list_rows)
        self._draw_chosen(canvas, x + 2, y + graph_rows + list_rows + margin, width - 4)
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
        name, winners = clip(self.findings.player, 16), [record.names[n] for n in record.winners]
        if self.findings.left_out > len(self.findings.moments):  # others played most of the game
            name += "'s seat"
        if seat in record.winners:
            return Content.assemble(name, " won").stylize("bold $success")
        lost = "resigned" if seat == record.resigned_seat else "lost"
        ending = f" {lost} to {listed(winners)}" if winners else " drew"
        return (name + plain(ending)).stylize("bold")

    def _progress(self) -> Content:
        findings = self.findings
        done, whole = len(findings.judgements), len(findings.moments)
        if self.fault:
            return plain(self.fault, "bold $error")
        if findings.is_complete:
            others = f"; {findings.left_out} made by others" if findings.left_out else ""
            return plain(f"{counted(whole, 'decision')} judged{others}", "$muted")
        if findings.to_recheck:
            return plain(f"Looking again at {counted(len(findings.to_recheck), 'decision')}…")
        full = _BAR * done // max(1, whole)
        bar = ("█" * full, "$secondary"), ("░" * (_BAR - full), "$faint")
        return Content.assemble(f"Judging {done} of {whole} ", *bar)

    def _draw_graph(self, canvas: Canvas, x: int, y: int, width: int, rows: int) -> None:
        findings = self.findings
        canvas.box(x, y, width, rows, plain("Chance to win, as it looked at each decision", "bold"))
        points = len(findings.moments) + 1
        graph = self._graph = Graph(canvas, x + 1, y + 1, width - 3, rows - 3, points)
        graph.draw(findings.chances(), findings.even_chance, self.chosen)
        below = y + rows - 2
        self._draw_dates(canvas, graph, below + 1, x + width - 1)
        columns = graph.label_columns(findings.mistakes())
        if self.chosen is not None and self.chosen not in columns:
            canvas.put(graph.column_of(self.chosen), below, Content.styled("▲", "bold $primary"))
        for rank, number in enumerate(findings.mistakes(), 1):
            colour = _COLOURS[findings.judgements[number].grade]
            style = "reverse $primary" if number == self.chosen else colour
            mark = Content.styled(str(rank), f"bold {style}")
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
        if not findings.moments:
            text = f"{findings.player} made no decision in this game."
            canvas.put(x + 2, y + 1, clip(plain(text, "$muted"), width - 4))
        elif not mistakes and not self.fault:
            text = "No move was clearly worse than the search's own." * findings.is_complete
            canvas.put(x + 2, y + 1, plain(text or "Nothing so far.", "$muted"))
        widest = max((len(self._date(number)) for number in mistakes), default=0)
        for rank, number in enumerate(mistakes, 1):
            judgement, current = findings.judgements[number], number == self.chosen
            cost = f"−{judgement.points_lost}%"
            row = Content.assemble(
                (f"{'►' if current else ' '} {rank} ", "bold $primary"),
                (f"{judgement.grade:<8}{cost:>4}", _COLOURS[judgement.grade]),
                (f"  {self._date(number):<{widest}}  ", "$muted"),
                plain(self.findings.options(number)[-1].name, "bold" if current else ""),
            )
            canvas.put(x + 2, y + rank, fit(row, width - 4), ("decision", number))

    def _draw_chosen(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        if (number := self.chosen) is None:
            return
        enter_key = self.app.get_key_display(Binding("enter", "open"))
        opener = button(enter_key, "See it in the replay", ("open",))
        canvas.put(x, y, plain(self._date(number), "bold"))
        canvas.put(x + width - opener.cell_length, y, opener)
        if not (options := self.findings.options(number)):
            canvas.put(x, y + 1, plain("Not judged yet.", "$muted"))
            return
        rows = [_line("Played", options[-1])]
        if len(options) > 1:
            lead = "Better" if self.findings.judgements[number].is_mistake else "Or"
            rows.append(_line(lead, options[0]))
        rows.append(plain(f"{'':13}{self.findings.remark(number)}", "$muted"))
        canvas.put_lines(x, y + 1, [clip(row, width) for row in rows])

    def _date(self, number: int) -> str:
        return str(self.findings.timeline.dates[self.findings.moments[number]])


def _line(lead: str, option: RatedOption) -> Content:
    chance = (f"{percent(option.chance):>4}  ", "bold")
    return Content.assemble((f"{lead:<7}", "$muted"), chance, plain(option.name))
