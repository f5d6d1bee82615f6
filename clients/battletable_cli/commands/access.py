"""Passwords and connections for commands. A password is never an argument, which others can see."""

import getpass
import os
import sys
from pathlib import Path

from battletable_cli.errors import CommandError
from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.connection import Connection, connect
from battletable_games.look_alikes import as_meant, with_look_alike
from battletable_games.text_file import read_text_file


def given_password(file: Path | None) -> str | None:
    if file is None:
        return as_meant(os.environ.get("BATTLETABLE_PASSWORD", "")) or None
    text = read_text_file(file, 4096)
    password = next(iter(text.strip().splitlines()), "").strip()
    if not password:
        raise CommandError(f"The password file {file} is empty.")
    if not (password.isascii() and password.isprintable()):
        refusal = f"{file}: a password has only ASCII letters, digits, spaces and punctuation."
        raise CommandError(with_look_alike(refusal, text[: text.index(password)] + password))
    return password


def ask_password(question: str) -> str:
    if not sys.stdin.isatty():
        raise CommandError(
            "A password is needed, and there is no terminal to ask on. "
            "Give --password-file FILE, or set BATTLETABLE_PASSWORD."
        )
    try:
        return as_meant(getpass.getpass(question))
    except UnicodeError:
        raise CommandError("What was typed is not UTF-8. A password has only ASCII.") from None


def given_access(password_file: Path | None, tls: bool, tls_ca: Path | None) -> Access:
    return Access(given_password(password_file), tls, tls_ca)


async def open_connection(address: str, access: Access) -> Connection:
    connection = await connect([parse_address(address)], access)
    if connection.server.password_required:
        try:
            await connection.log_in(access.password or ask_password("The server's password: "))
        except BaseException:
            await connection.close()
            raise
    return connection
