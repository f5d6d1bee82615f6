"""Writing the rules as Markdown, in which a name from a rules file stays plain text."""

import re
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"([\\`*_\[\]<>|&~#!])")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\1", text)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def numbered_rule(number: str, marks: str, text: str) -> str:
    """A list item, which wraps better in a narrow terminal than a table's row does."""
    return f"- **{number}** ({marks}) {text}"
