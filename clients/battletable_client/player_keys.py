"""The secrets by which a server's standings know this user's names again."""

import hmac
import secrets
import unicodedata

from battletable_client.folders import state_folder


def player_key(server_id: str, name: str) -> str:
    """Always the same for one name on one server, and of no use on another.

    Empty, which means nobody in particular, if there is no name or nothing can be stored.
    """
    name = unicodedata.normalize("NFC", name.strip()).casefold()
    whose = f"{server_id}\n{name}".encode(errors="replace")
    try:
        return hmac.digest(_user_secret(), whose, "sha256")[:16].hex() if name else ""
    except OSError:
        return ""


def _user_secret() -> bytes:
    state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    path = state_folder() / "player.key"
    path.touch(mode=0o600)
    # Two clients that start together may both append. Both then read the same first line.
    with path.open("a+b") as file:
        if not file.tell():
            file.write(f"{secrets.token_hex()}\n".encode())
        file.seek(0)
        return file.readline().strip()
