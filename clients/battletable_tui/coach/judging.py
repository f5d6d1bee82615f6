"""A review's findings: each of one seat's decisions, judged on what that seat knew then.

A quick search looks at every decision. The move that it likes best is partly the luckiest, so a
loss counts only once several more searches, in fresh worlds, find it again beyond their noise.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass

from battletable_ai import Budget, Estimate
from battletable_games.messages import whole_update
from battletable_tui.coach.searchers import Searchers
from battletable_tui.coach.searches import weigh
from battletable_tui.coach.timeline import Timeline

FIRST_LOOK = Budget(1_200, seconds=0.25)
SECOND_LOOK = Budget(9_000, seconds=1.0)
#: A smaller loss of winning chance is not worth a player's attention.
LEAST_LOSS = 0.02
MOST_MISTAKES = 5

_MOST_SUSPECTS = 12
#: Such a loss is looked into at once, so that the list need not wait for the graph.
_GLARING_LOSS = 0.10


@dataclass(frozen=True)
class Verdict:
    played: Estimate
    best: Estimate
    #: Whether these come from the second look.
    confirmed: bool = False

    @property
    def is_mistake(self) -> bool:
        return self.confirmed and self.played.is_surely_worse and self.played.loss >= LEAST_LOSS


class Findings:
    """Decisions are numbered from 0, in the order made."""

    def __init__(self, timeline: Timeline, seat: int) -> None:
        self.timeline = timeline
        self.seat = seat
        #: For each decision, the moment before it.
        self.moments = timeline.decisions(seat)
        self.verdicts: dict[int, Verdict] = {}
        #: The decisions that await their second look.
        self.suspects: set[int] = set()
        self.is_complete = False

    def mistakes(self) -> list[int]:
        """The decisions that cost most, the dearest first."""
        found = sorted(number for number, verdict in self.verdicts.items() if verdict.is_mistake)
        return sorted(found, key=lambda number: -self.verdicts[number].played.loss)[:MOST_MISTAKES]


async def judge(findings: Findings, searchers: Searchers, progressed: Callable[[], None]) -> None:
    """Fill in the findings, a rough shape of the whole game first. Raises `SearchError`."""
    timeline = findings.timeline

    async def search(number: int, budget: Budget, among: Sequence[int] = ()) -> Estimate:
        moment = findings.moments[number]
        scene = timeline.scene(moment, findings.seat, asking=True)
        update = await asyncio.to_thread(whole_update, scene)
        estimates = await searchers.run(weigh, update.SerializeToString(), budget, among)
        played = next(each for each in estimates if each.move == timeline.move_after(moment))
        findings.verdicts[number] = Verdict(played, estimates[0], confirmed=bool(among))
        findings.suspects.discard(number)
        progressed()
        return played

    async def look(number: int) -> None:
        played = await search(number, FIRST_LOOK)
        if played.is_surely_worse and played.loss >= _GLARING_LOSS:
            await look_again(number)

    async def look_again(number: int) -> None:
        # Among more than two, the search would drop the played move early and judge it coarsely.
        first = findings.verdicts[number]
        await search(number, SECOND_LOOK, [first.best.move, first.played.move])

    await _for_each(_coarse_to_fine(len(findings.moments)), look, searchers.count)
    suspects = _suspects(findings)
    findings.suspects = set(suspects)
    await _for_each(suspects, look_again, searchers.count)
    findings.is_complete = True
    progressed()


def _suspects(findings: Findings) -> list[int]:
    """A loss is discounted by its error, so that the noisiest estimates do not crowd out others."""
    doubts = {
        number: verdict.played.loss - verdict.played.loss_error / 2
        for number, verdict in sorted(findings.verdicts.items())
        if not verdict.confirmed and verdict.played.loss >= LEAST_LOSS
    }
    return sorted(doubts, key=lambda number: -doubts[number])[:_MOST_SUSPECTS]


def _coarse_to_fine(count: int) -> list[int]:
    """Every 16th, say, then those half-way between them, and so on."""
    return sorted(range(count), key=lambda number: -(number & -number or count))


async def _for_each(
    numbers: Iterable[int], work: Callable[[int], Awaitable[None]], at_once: int
) -> None:
    waiting = iter(numbers)

    async def take_turns() -> None:
        for number in waiting:
            await work(number)

    tasks = [asyncio.create_task(take_turns()) for _ in range(at_once)]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
