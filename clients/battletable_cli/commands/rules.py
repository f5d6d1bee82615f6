"""`battletable rules`: a game's rules to read, or as a file to edit."""

import sys
from typing import Annotated

from typer import Option

from battletable_cli.commands.options import Game, RulesFile


def rules(
    game_id: Game = None,
    rules_file: RulesFile = None,
    export: Annotated[
        bool, Option("--export", help="Print a rules file to edit, with every key.")
    ] = False,
) -> None:
    """Show a game's rules, or export them as a file of house rules."""
    from battletable_cli.commands.table_rules import chosen_rules

    game, chosen = chosen_rules(game_id, rules_file)
    if export:
        from battletable_games.house_rules.file import export_rules

        print(export_rules(game, chosen), end="")
    else:
        _print_markdown(game.rulebook_text(chosen))


def _print_markdown(text: str) -> None:
    """Laid out on a terminal that can draw it, and otherwise as it is."""
    if not (sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")):
        print(text, end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(text, hyperlinks=False), width=min(console.width, 100))
