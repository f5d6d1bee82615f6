"""The fields of a table's form that every game has, and the request that they make."""

from collections.abc import Sequence
from datetime import timedelta

from battletable.v1 import table_pb2
from battletable.v1.lobby_service_pb2 import CreateTableRequest, GameInfo, ListGamesResponse
from battletable_games.errors import SetupError
from battletable_games.look_alikes import narrow
from battletable_games.manifest import manifests
from battletable_tui.controls.fields import YES_NO, ChoiceField, TextField
from battletable_tui.kits import shape_words, title_of
from battletable_tui.live.details import named_levels, seconds_words
from battletable_tui.preferences import LastTable

_LONGEST_TITLE = 40
_CLOCKS = ("decision", "away", "claim", "claim_minimum")


def _clock(
    label: str, choices: Sequence[float], usual: float, note: str, words: str = "{}"
) -> ChoiceField[float]:
    options = [(words.format(seconds_words(each)), each) for each in choices]
    return ChoiceField(label, options, usual, note=note)


def _title(text: str) -> TextField:
    longest = max(_LONGEST_TITLE, len(text))
    return TextField(
        "Title", text, id="title", longest=longest, example="none", note="Shown in the lobby."
    )


class TableFields:
    def __init__(
        self, games: Sequence[GameInfo], offer: ListGamesResponse, last: LastTable
    ) -> None:
        self._offer = offer
        titles = [(title_of(game.id), game.id) for game in games]
        self.game = ChoiceField("Game", titles, last.game, id="game")
        self.shape = ChoiceField("Seats", self._shapes(), (last.seats, last.team_size), id="shape")
        self.bots = ChoiceField("Bots", [("", 0)], note="You can also add bots at the table.")
        self.level = ChoiceField(
            "Bots' level",
            self._levels(),
            last.level,
            note="easy, normal and hard search ahead; greedy and random do not.",
        )
        self.first = ChoiceField[int | None](
            "First seat", [("", None)], note="Who starts, where the rules let the host say."
        )
        self.title = _title("")
        self.manual_start = ChoiceField(
            "Start",
            (("when I say", True), ("when full", False)),
            note="Starting by hand gives everyone time to choose a seat.",
        )
        self.private = ChoiceField(
            "Private", YES_NO, note="A private table is not listed. Friends need its id."
        )
        self.hints = ChoiceField(
            "Hints",
            (("only if alone", False), ("for everyone", True)),
            note="A hint shows the bots' best moves. Someone alone with bots always has them.",
        )
        self.pace = ChoiceField(
            "Pace",
            (("normal", table_pb2.PACE_NORMAL), ("fast", table_pb2.PACE_FAST)),
            note="Normal spaces out the bots' moves, so that one can follow them.",
        )
        self.decision = _clock(
            "Time to move",
            (15, 30, 60, 90, 180, 300, 0),
            90,
            "After this, a bot plays for a person.",
        )
        self.away = _clock(
            "Bot steps in",
            (2, 5, 15, 30, 60),
            5,
            "A bot plays for someone whose connection is lost, until they are back.",
            "after {} away",
        )
        self.claim = _clock(
            "Time to Peng", (3, 5, 8, 15, 30, 0), 8, "How long one has to call Peng!"
        )
        self.claim_minimum = _clock(
            "Peng wait",
            (1, 1.5, 2, 3),
            1.5,
            "Everyone waits this long for a Peng, so that no pause tells who could call one.",
            "at least {}",
        )
        self.seed = TextField(
            "Seed",
            id="seed",
            longest=19,
            example="random deals",
            note="A number makes the deals repeatable. Everyone is told that you chose one.",
        )
        self.fit_to_seats()

    def show_table(self, table: table_pb2.Table) -> None:
        """Start from a table's settings. Call it before the fields are shown."""
        self.shape.offer(self._shapes(), (len(table.seats), table.team_size))
        self.title = _title(table.title)
        self.hints.choose(table.hints_allowed)
        self.pace.choose(table.pace)
        for name in _CLOCKS:
            seconds = getattr(table.timers, name).ToMilliseconds() / 1000
            getattr(self, name).choose(seconds, seconds_words(seconds))

    def fit_to_game(self) -> None:
        self.shape.offer(self._shapes(), None)
        self.level.offer(self._levels(), self.level.value)
        self.fit_to_seats()

    def fit_to_seats(self) -> None:
        seats, manifest = self.shape.value[0], manifests()[self.game.value]
        self.bots.offer(
            [(str(n or "none"), n) for n in range(seats)], min(self.bots.value, seats - 1)
        )
        named = [(f"seat {n}", n) for n in range(seats)]
        self.first.offer([("by the rules", None), *named], self.first.value)
        self.claim.display = self.claim_minimum.display = manifest.has_claims

    def request(self, alone: bool) -> CreateTableRequest:
        """Without its rules. Raises `SetupError`."""
        seats, team_size = self.shape.value
        request = CreateTableRequest(
            game=self.game.value,
            seats=seats,
            team_size=team_size,
            bots=[self.level.value] * (seats - 1 if alone else self.bots.value),
            starting_seat=self.first.value,
            title=self.title.value,
            manual_start=self.manual_start.value and not alone,
            private=self.private.value,
            hints=self.hints.value,
            pace=self.pace.value,
        )
        for name in _CLOCKS:
            seconds = timedelta(seconds=getattr(self, name).value)
            getattr(request.timers, name).FromTimedelta(seconds)
        if seed := narrow(self.seed.value):
            if not (seed.isascii() and seed.isdigit()):
                raise SetupError("The seed is a whole number, or empty for random deals.")
            request.seed = int(seed)
        return request

    def _levels(self) -> list[tuple[str, str]]:
        named = {level.name for level in self._offer.named_levels}
        ours = [(level, level) for level in self._offer.bot_levels if level not in named]
        return ours + named_levels(self._offer, self.game.value)

    def _shapes(self) -> list[tuple[str, tuple[int, int]]]:
        return [
            (shape_words(*shape), shape) for shape in manifests()[self.game.value].shapes_from_usual
        ]
