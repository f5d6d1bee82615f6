"""The lines that `check` prints."""

import textwrap
from collections import Counter
from collections.abc import Iterable

from battletable_cli.check.verdict import Verdict

_INDENT = " " * 6


def verdict_lines(verdict: Verdict) -> list[str]:
    heading = f"{verdict.outcome.upper()}  {verdict.check.name:<15} {verdict.check.title}"
    if verdict.outcome != "fail":
        return [f"{heading} ({verdict.detail})"]
    lines = [heading, *_wrapped(verdict.detail), *_wrapped(f"To mend it: {verdict.mend}")]
    if verdict.output:
        lines += [f"{_INDENT}Its last output:", *(f"{_INDENT}| {line}" for line in verdict.output)]
    return lines


def closing_line(verdicts: Iterable[Verdict]) -> str:
    counts = Counter(verdict.outcome for verdict in verdicts)
    skipped = f", {counts['skip']} skipped" if counts["skip"] else ""
    return f"{counts['pass']} passed, {counts['fail']} failed{skipped}"


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        text, 80, initial_indent=_INDENT, subsequent_indent=_INDENT, break_on_hyphens=False
    )
