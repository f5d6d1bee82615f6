"""Rules to and from their message."""

from dataclasses import replace

from battletable.v1 import red_cliffs_pb2 as pb
from battletable_games.errors import RulesError
from battletable_games.red_cliffs.engine.limits import ABILITY_AMOUNTS, changed_action, check_rules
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
from battletable_games.red_cliffs.wire.moves import PILE_VALUES, PILES


def write_rules(rules: Rules, message: pb.RedCliffsRules) -> None:
    for field in PLAIN_FIELDS:
        setattr(message, field, getattr(rules, field))
    for category, row in zip(Category, rules.score_table, strict=True):
        getattr(message.score, category.name.lower()).extend(row)
    message.levels.extend(rules.levels)
    message.actions.enabled = rules.actions_enabled
    for card, action in zip(ACTION_CARDS, rules.actions, strict=True):
        written = getattr(message.actions, card)
        written.effect, written.amount = action.effect.value, action.amount
    message.event.enabled = rules.event_enabled
    message.event.name = rules.event_name
    message.event.piles.extend(PILE_VALUES[pile] for pile in rules.event_piles)
    for command in rules.commands:
        abilities = message.commands.add(name=command.name).abilities
        for ability in command.abilities:
            abilities.add(kind=ability.kind.value, amount=ability.amount)


def read_rules(message: pb.RedCliffsRules, base: Rules) -> Rules:
    plain = {f.name: value for f, value in message.ListFields() if f.name in PLAIN_FIELDS}
    actions, event = message.actions, message.event
    rules = replace(
        base,
        **plain,
        score_table=tuple(
            tuple(getattr(message.score, category.name.lower())) or row
            for category, row in zip(Category, base.score_table, strict=True)
        ),
        levels=tuple(message.levels) or base.levels,
        actions_enabled=actions.enabled if actions.HasField("enabled") else base.actions_enabled,
        actions=tuple(
            _read_action(card, getattr(actions, card), action)
            for card, action in zip(ACTION_CARDS, base.actions, strict=True)
        ),
        event_enabled=event.enabled if event.HasField("enabled") else base.event_enabled,
        event_name=event.name if event.HasField("name") else base.event_name,
        event_piles=tuple(sorted(PILES.get(pile, -1) for pile in event.piles)) or base.event_piles,
        commands=tuple(map(_read_command, message.commands)) or base.commands,
    )
    return check_rules(rules)


def _read_action(card: str, message: pb.RedCliffsRules.Action, base: Action) -> Action:
    try:
        effect = Effect(message.effect) if message.effect else None
    except ValueError:
        raise RulesError(f"actions.{card} has an unknown effect ({message.effect})") from None
    return changed_action(base, effect, message.amount if message.HasField("amount") else None)


def _read_command(message: pb.RedCliffsRules.CommandCard) -> CommandCard:
    # In one order, so that equal cards are equal values.
    abilities = sorted(map(_read_ability, message.abilities), key=lambda each: each.kind.value)
    return CommandCard(message.name, tuple(abilities))


def _read_ability(message: pb.RedCliffsRules.Ability) -> Ability:
    try:
        kind = AbilityKind(message.kind)
    except ValueError:
        raise RulesError(f"commands has an ability of an unknown kind ({message.kind})") from None
    usual = ABILITY_AMOUNTS[kind].usual
    return Ability(kind, message.amount if message.HasField("amount") else usual)
