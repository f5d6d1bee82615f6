"""Internal: the link that invites a browser to a server or a table, and its QR code."""

from urllib.parse import quote

#: In a terminal's own colours the code could come out inverted.
_COLOURS = {"0": "#ffffff", "1": "#000000"}
_MARGIN = 2


def page_url(host: str, port: int, *, tls: bool = False) -> str:
    """`host` is a name or an IP address, without brackets."""
    return f"{'https' if tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}/"


def table_url(page: str, table_id: str) -> str:
    """The id is in the fragment, which no browser sends or logs: a private table's is a secret."""
    return f"{page}#/table/{quote(table_id, safe='')}"


def qr_rows(url: str, margin: int = 0) -> list[str]:
    """The code's square, with "1" for a dark module and "0" for a light one."""
    import segno  # Here, so that a server starts sooner.

    rows = segno.make_qr(url, error="l").matrix_iter(border=margin)
    return ["".join("1" if dark else "0" for dark in row) for row in rows]


def qr_lines(url: str) -> list[str]:
    """The code for a terminal, two rows to a line, in Rich's markup. It needs its colours."""
    rows = qr_rows(url, _MARGIN)
    rows.append("0" * len(rows))
    return ["".join(map(_cell, *pair)) for pair in zip(rows[::2], rows[1::2], strict=True)]


def _cell(upper: str, lower: str) -> str:
    """Only the background fills the space between lines, where a stripe would stop a scan."""
    return f"[{_COLOURS[lower]} on {_COLOURS[upper]}]{' ' if upper == lower else '▄'}[/]"
