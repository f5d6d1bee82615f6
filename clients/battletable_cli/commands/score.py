"""`battletable score`: what a player's score cards earn in Red Cliffs."""

from typing import Annotated

from typer import Argument, Option

from battletable_cli.commands.options import RulesFile
from battletable_cli.errors import CommandError


def score(
    cards: Annotated[
        list[str],
        Argument(
            metavar="CARD...",
            help="Up to six cards, split by spaces or commas: a colour (R, B, G, W) and a face "
            "(0-9, wa, da, ma, ds), such as B7 or Rma; or TZQ.",
        ),
    ],
    rules_file: RulesFile = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Add up Red Cliffs score cards, by category."""
    import json

    from battletable_cli.commands.table_rules import chosen_rules
    from battletable_games.red_cliffs import notation
    from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS
    from battletable_games.red_cliffs.engine.scoring import score_lines
    from battletable_games.red_cliffs.words.cards import category_name

    held = notation.parse_cards(" ".join(cards))
    if not 1 <= len(held) <= MOST_SCORE_CARDS:
        raise CommandError(f"Give 1 to {MOST_SCORE_CARDS} score cards, not {len(held)}.")
    notation.require_in_deck(held)
    _, rules = chosen_rules("red-cliffs", rules_file)
    lines = score_lines(held, rules)
    total = sum(line.points for line in lines)
    if as_json:
        categories = [
            {
                "category": line.category.name.lower(),
                "cards": list(map(notation.format_card, line.cards)),
                "points": line.points,
            }
            for line in lines
        ]
        named = list(map(notation.format_card, held))
        print(json.dumps({"cards": named, "categories": categories, "total": total}))
        return
    for line in lines:
        counted = notation.format_cards(line.cards)
        print(f"{category_name(line.category):18} {line.points:3}  {counted}")
    print(f"{'Total':18} {total:3}")
