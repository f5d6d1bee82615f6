"""What each game's rules file is built from, and its faults in plain words."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, Generic, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from battletable_games.errors import RulesError
from battletable_games.house_rules.toml_text import plain_word

RulesT = TypeVar("RulesT")
ChoiceT = TypeVar("ChoiceT")

_EXPECTED = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list in square brackets",
    "model_type": "a table of keys",
}


class Section(BaseModel):
    """A table of a rules file. Each key is None unless the file sets it."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class RulesSchema(Section, Generic[RulesT]):
    """The keys of one game's rules file."""

    @abstractmethod
    def applied_to(self, base: RulesT) -> RulesT:
        """`base` with what the file sets. Raises `RulesError`."""

    @staticmethod
    @abstractmethod
    def export(rules: RulesT) -> str:
        """Every key with these values and a comment, in ASCII. Each line can stand alone."""

    @classmethod
    def read(cls, document: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(document)
        except ValidationError as error:
            raise RulesError(_explain(error.errors()[0], cls)) from None


def either(given: ChoiceT | None, base: ChoiceT) -> ChoiceT:
    return base if given is None else given


def choose(text: str, choices: dict[str, ChoiceT]) -> ChoiceT:
    """For a validator: the choice that the text names, in any letter case."""
    for name, choice in choices.items():
        if isinstance(text, str) and plain_word(text) == plain_word(name):
            return choice
    raise ValueError(f"must be one of {', '.join(map(repr, choices))}, not {shown(text)}")


def shown(value: object) -> str:
    """A value from a file, short enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = repr(value) if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:37] + "..."


def nearest(word: str, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    return next(iter(get_close_matches(word[:60], list(known), 1, cutoff)), None)


def _explain(fault: ErrorDetails, schema: type[Section]) -> str:
    path = [part[:60] for part in fault["loc"] if isinstance(part, str)]
    key, keys = ".".join(path), list(_key_paths(schema))
    if fault["type"] == "extra_forbidden":
        return f"there is no key '{key}'. {_suggest(path, fault['input'], keys)}"
    if fault["type"] == "value_error":
        return f"{key} {fault['ctx']['error']}"
    subject = f"each value of {key}" if isinstance(fault["loc"][-1], int) else key
    expected = _EXPECTED.get(fault["type"], "of another type")
    if inner := _keys_in(path, keys):
        expected += f", such as {key}.{inner[0]}"
    quotes = "the text " if isinstance(fault["input"], str) else ""
    return f"{subject} must be {expected}, not {quotes}{shown(fault['input'])}"


def _suggest(path: list[str], value: object, keys: list[list[str]]) -> str:
    *parents, word = path
    siblings = _keys_in(parents, keys)
    if close := nearest(word, siblings, 0.7):
        return f"Did you mean '{'.'.join([*parents, close])}'?"
    # A right key in the wrong table: too shallow, or under a heading where it does not belong.
    for key in keys:
        if key[-1] == word and key[: len(parents)] == parents:
            return f"Did you mean '{'.'.join(key)}'?"
    for top in _keys_in([], keys):
        if top == word or (isinstance(value, dict) and top in value):
            return f"Did you mean '{top}'? It goes above any [heading]."
    if close := nearest(word, siblings):
        return f"Did you mean '{'.'.join([*parents, close])}'?"
    if parents:
        return f"The keys there are {', '.join(siblings[:5])}{' and more' * (len(siblings) > 5)}."
    return "`battletable rules --export` lists the keys."


def _keys_in(table: list[str], keys: list[list[str]]) -> list[str]:
    return [key[-1] for key in keys if key[:-1] == table]


def _key_paths(section: type[Section]) -> Iterator[list[str]]:
    yield from ([name] for name in section.model_fields)
    for name, field in section.model_fields.items():
        for kind in get_args(field.annotation):
            if isinstance(kind, type) and issubclass(kind, Section):
                yield from ([name, *path] for path in _key_paths(kind))
