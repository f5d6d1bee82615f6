"""A review's findings: each of one seat's decisions, judged on what that seat knew then.

A quick search looks at every decision. Its favourite move may just have been lucky in the worlds
that it sampled. So a played move counts as a mistake only if several more searches, in fresh
worlds, also find it worse, and by much more than they disagree with each other.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from battletable_ai import Budget, Estimate
from battletable_ai.worker_pool import WorkerPool
from battletable_coach.options import Candidate, RatedOption, rated
from battletable_coach.searches import search, viewers_update, weigh
from battletable_coach.timeline import Timeline
from battletable_games.scene import AnyScene

FIRST_LOOK = Budget(1_200, seconds=0.25)
SECOND_LOOK = Budget(9_000, seconds=1.0)
#: A smaller loss of winning chance is not worth a player's attention.
LEAST_LOSS = 0.02
MOST_MISTAKES = 5
HOW_IT_IS_JUDGED = (
    "Each of your decisions is searched as a bot would have searched it: from your own view and "
    "what you had been told by then, never from cards that you could not see. The chances are "
    "estimates, against opponents who play as the bots expect. A move is listed only if several "
    "fresh searches again find it worse, by more than their own noise. Moves that a stand-in or "
    "another player made on your seat are left out."
)

_MOST_RECHECKS = 12
#: Such a loss is looked into at once, so that the list need not wait for the graph.
_LARGE_LOSS = 0.10


class Grade(StrEnum):
    SLIP = "Slip"
    MISTAKE = "Mistake"
    BLUNDER = "Blunder"


@dataclass(frozen=True)
class Judgement:
    played: Estimate
    best: Estimate
    #: Whether these come from the second look.
    confirmed: bool = False

    @property
    def is_mistake(self) -> bool:
        return self.confirmed and self.played.is_surely_worse and self.played.loss >= LEAST_LOSS

    @property
    def grade(self) -> Grade:
        loss = self.played.loss
        return Grade.BLUNDER if loss >= 0.15 else Grade.MISTAKE if loss >= 0.06 else Grade.SLIP

    @property
    def points_lost(self) -> int:
        """The difference of the two chances, as whole percentages show them."""
        return round(100 * self.best.chance) - round(100 * self.played.chance)


class Progress:
    """How far a review has come. Decisions are numbered from 0, in the order made."""

    def __init__(self) -> None:
        self.judgements: dict[int, Judgement] = {}
        #: The decisions that await their second look.
        self.to_recheck: set[int] = set()
        self.is_complete = False


class Findings(Progress):
    def __init__(self, timeline: Timeline, seat: int, player: str | None = None) -> None:
        """Only `player`'s own moves are judged. By default that is the seat's last player."""
        super().__init__()
        self.timeline = timeline
        self.seat = seat
        self.player = player or timeline.record.names[seat]
        #: For each decision, the moment before it.
        self.moments = timeline.decisions(seat, self.player)
        #: How many of the seat's decisions somebody else made.
        self.left_out = len(timeline.decisions(seat)) - len(self.moments)
        #: Each side's chance before anything is known.
        self.even_chance = 1 / timeline.record.setup.shape.sides
        self._options: dict[tuple[int, Judgement], list[RatedOption]] = {}

    def scene(self, number: int) -> AnyScene:
        return self.timeline.scene(self.moments[number], self.seat, asking=True)

    def judgement(self, number: int, estimates: Sequence[Estimate], confirmed: bool) -> Judgement:
        move = self.timeline.move_after(self.moments[number])
        played = next(each for each in estimates if each.move == move)
        return Judgement(played, estimates[0], confirmed)

    def chances(self) -> dict[int, float]:
        """The seat's chance at each decision judged so far, and after the last one its result."""
        winners = self.timeline.record.winners
        result = float(self.seat in winners) if winners else self.even_chance
        judged = {number: judgement.best.chance for number, judgement in self.judgements.items()}
        return {**judged, len(self.moments): result}

    def options(self, number: int) -> list[RatedOption]:
        """The search's choice, unless that was played; then what was played."""
        if (judgement := self.judgements.get(number)) is None:
            return []
        if (number, judgement) not in self._options:
            estimates = dict.fromkeys((judgement.best, judgement.played))
            candidates = [Candidate((each.move,), each.chance) for each in estimates]
            self._options[number, judgement] = rated(self.scene(number), candidates)
        return self._options[number, judgement]

    def remark(self, number: int) -> str:
        """What there is to say of a decision that has been judged."""
        best, *played = self.options(number)
        if self.judgements[number].is_mistake:
            return best.reason
        if not played:
            return f"The search's choice too: {best.reason}"
        return "The search leans that way, but found no clear mistake."

    def mistakes(self) -> list[int]:
        """The decisions that cost most, the worst first."""
        found = sorted(
            number for number, judgement in self.judgements.items() if judgement.is_mistake
        )
        return sorted(found, key=lambda number: -self.judgements[number].played.loss)[
            :MOST_MISTAKES
        ]


async def judge(findings: Findings, pool: WorkerPool, progressed: Callable[[], object]) -> None:
    """Fill in the findings. Raises `SearchError`."""

    async def look(number: int, budget: Budget, among: Sequence[int]) -> Judgement:
        update = await viewers_update(findings.scene(number))
        estimates = await search(pool, weigh, update, budget, among)
        return findings.judgement(number, estimates, confirmed=bool(among))

    await judge_each(findings, len(findings.moments), look, pool.size, progressed)


async def judge_each(
    progress: Progress,
    count: int,
    look: Callable[[int, Budget, Sequence[int]], Awaitable[Judgement]],
    at_once: int,
    progressed: Callable[[], object],
) -> None:
    """Look at so many decisions, in an order that soon spans the game."""

    async def estimate(number: int, budget: Budget, among: Sequence[int] = ()) -> Estimate:
        judgement = progress.judgements[number] = await look(number, budget, among)
        progress.to_recheck.discard(number)
        progressed()
        return judgement.played

    async def look_first(number: int) -> None:
        played = await estimate(number, FIRST_LOOK)
        if played.is_surely_worse and played.loss >= _LARGE_LOSS:
            await look_again(number)

    async def look_again(number: int) -> None:
        # Among more than two, the search would drop the played move early and judge it coarsely.
        first = progress.judgements[number]
        await estimate(number, SECOND_LOOK, [first.best.move, first.played.move])

    await _for_each(_coarse_to_fine(count), look_first, at_once)
    to_recheck = _worth_rechecking(progress)
    progress.to_recheck = set(to_recheck)
    await _for_each(to_recheck, look_again, at_once)
    progress.is_complete = True
    progressed()


def _worth_rechecking(progress: Progress) -> list[int]:
    """A loss is discounted by its error, so that the noisiest estimates do not crowd out others."""
    losses = {
        number: judgement.played.loss - judgement.played.loss_error / 2
        for number, judgement in sorted(progress.judgements.items())
        if not judgement.confirmed and judgement.played.loss >= LEAST_LOSS
    }
    return sorted(losses, key=lambda number: -losses[number])[:_MOST_RECHECKS]


def _coarse_to_fine(count: int) -> list[int]:
    """Every 16th, say, then those half-way between them, and so on."""
    return sorted(range(count), key=lambda number: -(number & -number or count))


async def _for_each(
    numbers: Iterable[int], work: Callable[[int], Awaitable[None]], at_once: int
) -> None:
    waiting = iter(numbers)

    async def work_on() -> None:
        for number in waiting:
            await work(number)

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(work_on())
    except* Exception as failures:
        raise failures.exceptions[0] from None
