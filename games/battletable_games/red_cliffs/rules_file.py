"""The keys of a rules file for Red Cliffs."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import PlainValidator, create_model

from battletable_games.errors import RulesError
from battletable_games.house_rules.schema import RulesSchema, Section, choose, either, shown
from battletable_games.red_cliffs.engine.limits import (
    ABILITY_AMOUNTS,
    MOST_COMMANDS,
    changed_action,
    check_rules,
)
from battletable_games.red_cliffs.engine.rules import (
    ACTION_CARDS,
    PLAIN_FIELDS,
    Ability,
    AbilityKind,
    Action,
    Category,
    CommandCard,
    Effect,
    Rules,
)
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.export import export_text

_EFFECTS = {effect.name.lower(): effect for effect in Effect}
_PILES = {letter: pile for pile, letter in enumerate(PILE_LETTERS)}


def _switch_or_amount(value: object) -> int:
    if not isinstance(value, int):
        raise ValueError(f"must be true, false or a whole number, not {shown(value)}")
    return value


def _section(name: str, **kinds: Any) -> Any:
    """A table whose keys come from one of the game's lists."""
    fields: dict[str, Any] = {key: (kind | None, None) for key, kind in kinds.items()}
    return create_model(name, __base__=Section, **fields)


_Amount = Annotated[int, PlainValidator(_switch_or_amount)]
_Abilities = _section("Abilities", **{kind.name.lower(): _Amount for kind in AbilityKind})


class _Action(Section):
    effect: Annotated[Effect, PlainValidator(lambda v: choose(v, _EFFECTS))] | None = None
    amount: int | None = None


class _Event(Section):
    enabled: bool | None = None
    name: str | None = None
    piles: list[Annotated[int, PlainValidator(lambda v: choose(v, _PILES))]] | None = None


class _Command(Section):
    enabled: bool | None = None
    name: str | None = None
    abilities: _Abilities | None = None  # type: ignore[valid-type]


# Command cards are numbered, so that one line can change, rename, add or drop one card.
_NUMBERS = [str(number) for number in range(1, MOST_COMMANDS + 1)]
_Commands = _section("Commands", enabled=bool, **dict.fromkeys(_NUMBERS, _Command))
_Actions = _section("Actions", enabled=bool, **dict.fromkeys(ACTION_CARDS, _Action))


class Schema(RulesSchema[Rules]):
    same_number: list[int] | None = None
    same_beauty: list[int] | None = None
    any_beauties: list[int] | None = None
    red: list[int] | None = None
    blue: list[int] | None = None
    green: list[int] | None = None
    white: list[int] | None = None
    black: list[int] | None = None
    different_colours: list[int] | None = None
    straight: list[int] | None = None
    levels: list[int] | None = None
    target_alone: int | None = None
    target_pairs: int | None = None
    target_trios: int | None = None
    target_long: int | None = None
    long_game: bool | None = None
    max_actions: int | None = None
    max_turns: int | None = None
    max_rounds: int | None = None
    actions: _Actions | None = None  # type: ignore[valid-type]
    event: _Event | None = None
    commands: _Commands | None = None  # type: ignore[valid-type]

    def applied_to(self, base: Rules) -> Rules:
        actions, commands = self.actions or _Actions(), self.commands or _Commands()
        event = self.event or _Event()
        rules = replace(
            base,
            **{key: getattr(self, key) for key in self.model_fields_set if key in PLAIN_FIELDS},
            score_table=tuple(
                tuple(either(getattr(self, category.name.lower()), row))
                for category, row in zip(Category, base.score_table, strict=True)
            ),
            levels=base.levels if self.levels is None else tuple(self.levels),
            actions_enabled=either(actions.enabled, base.actions_enabled),
            actions=tuple(
                _action(getattr(actions, card), action)
                for card, action in zip(ACTION_CARDS, base.actions, strict=True)
            ),
            event_enabled=either(event.enabled, base.event_enabled),
            event_name=either(event.name, base.event_name).strip(),
            event_piles=base.event_piles if event.piles is None else tuple(sorted(event.piles)),
            commands_enabled=either(commands.enabled, base.commands_enabled),
            commands=_commands(commands, base.commands),
        )
        return check_rules(rules)

    @staticmethod
    def export(rules: Rules) -> str:
        return export_text(rules)


def _action(given: _Action | None, base: Action) -> Action:
    if given is None:
        return base
    # An amount that was left standing when the effect was changed to one that has none.
    unused = given.effect in (Effect.NONE, Effect.REDEPLOY)
    return changed_action(base, given.effect, None if unused else given.amount)


def _commands(section: Section, base: tuple[CommandCard, ...]) -> tuple[CommandCard, ...]:
    cards = dict(zip(_NUMBERS, base, strict=False))
    for number in _NUMBERS:
        given: _Command | None = getattr(section, number)
        if given is None:
            continue
        if given.enabled is False:
            cards.pop(number, None)
            continue
        if given.name is None and number not in cards:
            raise RulesError(f"commands.{number} is a new card, and needs a name")
        old = cards.get(number, CommandCard("", ()))
        abilities = old.abilities if given.abilities is None else _abilities(given.abilities)
        cards[number] = CommandCard(either(given.name, old.name).strip(), abilities)
    return tuple(cards.values())


def _abilities(section: Section) -> tuple[Ability, ...]:
    amounts = {kind: getattr(section, kind.name.lower()) for kind in AbilityKind}
    return tuple(
        Ability(kind, ABILITY_AMOUNTS[kind].usual if amount is True else amount)
        for kind, amount in amounts.items()
        if amount
    )
