"""The process of a server that the TUI started. It reports on one line of JSON, and serves."""

import asyncio
import json
from pathlib import Path
from typing import Any

from battletable_cli.output import log_to_console
from battletable_cli.processes.child import run_as_child
from battletable_cli.processes.hosting import hosted, product_config, usual_web_port
from battletable_server.errors import FolderInUseError, StartError


async def _serve(settings: dict[str, Any]) -> None:
    log_to_console("info")
    config = product_config(
        data_dir=Path(settings["data_dir"]),
        **{key: settings[key] for key in ("host", "port", "name", "password")},
        **(usual_web_port(settings["port"]) if settings["web"] else {}),
        # A terminal client has a coach of its own.
        coach=settings["web"],
    )
    try:
        async with hosted(config, discovery=settings["discovery"]) as server:
            _report(
                id=server.id,
                address=str(server.local_address),
                shared_addresses=list(map(str, server.shared_addresses)),
                warnings=server.warnings,
            )
            await asyncio.Event().wait()
    except StartError as error:
        _report(error=str(error), folder_in_use=isinstance(error, FolderInUseError))


def _report(**facts: object) -> None:
    print(json.dumps(facts), flush=True)


if __name__ == "__main__":
    run_as_child(_serve)
