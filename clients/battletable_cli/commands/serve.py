"""`battletable serve`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from battletable.defaults import DEFAULT_PORT
from battletable_cli.commands.options import DataDir, LogLevel, Logs, PasswordFile
from battletable_cli.errors import CommandError

if TYPE_CHECKING:
    from battletable_server.config import Config


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Listen here only, not on every address.")
    ] = "",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    web_port: Annotated[
        int | None,
        Option(min=0, max=65535, help="For browsers and HTTP. By default, the port after --port."),
    ] = None,
    no_web: Annotated[bool, Option("--no-web", help="Open no web port.")] = False,
    web_origin: Annotated[
        list[str] | None,
        Option(metavar="URL", help="Allow this other name or page to use it. May be repeated."),
    ] = None,
    data_dir: DataDir = None,
    no_discovery: Annotated[
        bool, Option("--no-discovery", help="Do not announce the server on the LAN.")
    ] = False,
    name: Annotated[
        str, Option("--name", metavar="NAME", help="What players see. By default, the machine's.")
    ] = "",
    password_file: PasswordFile = None,
    ask_password: Annotated[
        bool, Option("--ask-password", help="Ask for a password that players must give.")
    ] = False,
    tls_cert: Annotated[
        Path | None, Option(metavar="FILE", help="Use TLS with this PEM certificate.")
    ] = None,
    tls_key: Annotated[
        Path | None, Option(metavar="FILE", help="The certificate's PEM private key.")
    ] = None,
    rules: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Default house rules for new tables. One for each game."),
    ] = None,
    limit: Annotated[
        list[str] | None,
        Option(metavar="NAME=N", help="Change a limit; `status` lists them. May be repeated."),
    ] = None,
    log_level: Logs = LogLevel.info,
) -> None:
    """Run a server for the LAN, with a bot host."""
    from battletable_cli.commands import access
    from battletable_cli.output import log_to_console
    from battletable_cli.processes.hosting import product_config, usual_web_port
    from battletable_cli.processes.launcher import server_folder
    from battletable_cli.processes.stopping import run_until_stopped
    from battletable_server.limits import Limits

    if (tls_cert is None) != (tls_key is None):
        raise CommandError("TLS needs both --tls-cert and --tls-key.")
    if no_web and (web_port is not None or web_origin):
        raise CommandError("--no-web cannot go with --web-port or --web-origin. Leave one out.")
    web = usual_web_port(port) if web_port is None and not no_web else {"web_port": web_port}
    limits = Limits()
    for change in limit or ():
        limits = limits.changed(change)
    default_rules = _default_rules(rules or [])
    if ask_password:
        password = access.ask_password("A password for this server: ")
        if not password:
            raise CommandError("The password is empty. To have none, leave out --ask-password.")
    else:
        password = access.given_password(password_file) or ""
    config = product_config(
        data_dir=data_dir or server_folder(),
        host=host.strip("[]"),
        port=port,
        name=name,
        password=password,
        tls_certificate=tls_cert,
        tls_key=tls_key,
        limits=limits,
        default_rules=default_rules,
        web_origins=web_origin or (),
        **web,
    )
    log_to_console(log_level)
    run_until_stopped(_serve(config, not no_discovery, log_level))


def _default_rules(files: list[Path]) -> dict[str, Any]:
    by_game: dict[str, Any] = {}
    for file in files:
        from battletable_games.house_rules.file import load_rules

        game, rules = load_rules(file)
        if game.id in by_game:
            raise CommandError(f"{file} is a second rules file for {game.id}. Give one a game.")
        by_game[game.id] = rules
    return by_game


async def _serve(config: "Config", discovery: bool, log_level: str) -> None:
    import asyncio

    from battletable_cli.output import BackgroundOutput
    from battletable_cli.processes.hosting import hosted
    from battletable_client.address import Address

    async with hosted(config, discovery=discovery, log_level=log_level) as server:
        addresses = server.shared_addresses or (Address(config.host or "localhost", server.port),)
        tls = " --tls-ca CERTIFICATE" if config.tls_certificate else ""
        lines = [
            f"Serving on {addresses[0]}",
            *(f"   and on {address}" for address in addresses[1:]),
            f"To play: battletable join {addresses[0]}{tls}",
            *_invitation(server.page_url, for_others=bool(server.shared_addresses)),
            f"Games are kept in {config.data_dir}",
            *server.warnings,
            "Ctrl-C stops the server. Games go on when it is started again.",
        ]
        BackgroundOutput(sys.stdout).write("\n".join(lines) + "\n")
        await asyncio.Event().wait()


def _invitation(url: str, for_others: bool) -> list[str]:
    from rich.console import Console

    from battletable.invitation import qr_lines

    if not url:
        return []
    console = Console()
    has_colour = console.color_system and not console.no_color
    with console.capture() as code:
        if for_others and has_colour and console.encoding.startswith("utf"):
            for line in qr_lines(url):
                console.print(f"  {line}")
    return [f"In a browser: {url}", *code.get().splitlines()]
