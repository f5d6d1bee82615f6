"""Serves the page's built files, which are in `page/`."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from battletable_server.transports.http.exchange import JSON, Exchange

FOLDER = Path(__file__).with_name("page")
#: Not `mimetypes`, which takes its answers from the machine's own settings.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".json": JSON,
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
# Older Safari does not count a WebSocket to the same host as 'self'.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' {socket}; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; object-src 'none'"
)


class File(NamedTuple):
    kind: str
    plain: bytes
    compressed: bytes
    tag: str


@cache
def page_files(folder: Path) -> dict[str, File]:
    """By URL path. All are read at once, so no request's path ever reaches the file system."""
    files = {}
    for path in folder.rglob("*.*"):
        content = path.read_bytes()
        url = "/" + path.relative_to(folder).as_posix()
        tag = f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'
        kind = _TYPES.get(path.suffix, "text/plain; charset=utf-8")
        files[url] = File(kind, content, gzip.compress(content), tag)
    return files


async def send_file(exchange: Exchange) -> None:
    file = page_files(FOLDER).get("/index.html" if exchange.path == "/" else exchange.path)
    if file is None:
        return await exchange.respond(
            404, "text/plain", b"There is nothing here. The page is at /\n"
        )
    socket = f"{'wss' if exchange.tls else 'ws'}://{exchange.header('host')}"
    headers = [
        ("etag", file.tag),
        ("cache-control", "no-cache"),
        ("vary", "accept-encoding"),
        # A policy cannot name an IPv6 address.
        ("content-security-policy", _POLICY.format(socket="" if "[" in socket else socket)),
        ("referrer-policy", "same-origin"),
    ]
    if file.tag in exchange.header("if-none-match"):
        await exchange.start(304, headers)
        return await exchange.write(b"")
    if "gzip" in exchange.header("accept-encoding"):
        headers.append(("content-encoding", "gzip"))
        return await exchange.respond(200, file.kind, file.compressed, headers)
    return await exchange.respond(200, file.kind, file.plain, headers)
