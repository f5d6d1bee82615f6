"""The lines that `check` prints."""

import textwrap
from collections import Counter
from collections.abc import Iterable

from battletable_cli.check.result import CheckResult

_INDENT = " " * 6


def result_lines(result: CheckResult) -> list[str]:
    heading = f"{result.outcome.upper()}  {result.check.name:<15} {result.check.title}"
    if result.outcome in ("pass", "skip"):
        return [f"{heading} ({result.detail})"]
    lines = [heading, *_wrapped(result.detail), *_wrapped(f"To mend it: {result.mend}")]
    if result.output:
        lines += [f"{_INDENT}Its last output:", *(f"{_INDENT}| {line}" for line in result.output)]
    return lines


def closing_line(results: Iterable[CheckResult]) -> str:
    counts = Counter(result.outcome for result in results)
    skipped = f", {counts['skip']} skipped" if counts["skip"] else ""
    warned = f", {counts['warn']} with a warning" if counts["warn"] else ""
    return f"{counts['pass']} passed, {counts['fail']} failed{skipped}{warned}"


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        text, 80, initial_indent=_INDENT, subsequent_indent=_INDENT, break_on_hyphens=False
    )
