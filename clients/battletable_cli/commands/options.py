"""The options that several commands share, so that each reads the same everywhere."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ADDRESS_HELP = "A name, IPv4 or IPv6 address, with or without a port."


class LogLevel(StrEnum):
    debug = "debug"
    info = "info"
    warning = "warning"
    error = "error"


ServerAddress = Annotated[str, Argument(metavar="ADDRESS", help=ADDRESS_HELP)]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="The name that others see.")]
Ascii = Annotated[bool, Option("--ascii", help="Draw with ASCII characters only.")]
Logs = Annotated[LogLevel, Option("--log-level", help="The least serious messages to show.")]
DataDir = Annotated[
    Path | None,
    Option(
        "--data-dir", metavar="FOLDER", help="Where games are kept. By default, your data folder."
    ),
]
Game = Annotated[
    str | None,
    Option(
        "--game",
        metavar="GAME",
        help="red-cliffs or battle-of. By default the rules file's game, else red-cliffs.",
    ),
]
RulesFile = Annotated[
    Path | None, Option("--rules", metavar="FILE", help="House rules; see `rules --export`.")
]
LongGame = Annotated[
    bool, Option("--long-game", help="red-cliffs at 2 or 3 seats: play to 30 points, not 20.")
]
DamageFrom = Annotated[
    str | None,
    Option(
        "--damage-from",
        metavar="WHERE",
        help="battle-of: where damage finds its card, combat-power (the default) or discard.",
    ),
]
PasswordFile = Annotated[
    Path | None,
    Option(
        "--password-file",
        metavar="FILE",
        help="A file whose first line is the server's password. Or set BATTLETABLE_PASSWORD.",
    ),
]
Tls = Annotated[bool, Option("--tls", help="Use TLS, trusting the public authorities.")]
TlsCa = Annotated[
    Path | None,
    Option("--tls-ca", metavar="FILE", help="Use TLS, trusting this PEM certificate."),
]
