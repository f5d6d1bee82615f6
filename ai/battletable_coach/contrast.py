"""Why one option is better than another: the fact in which they differ most.

A game lists the facts of each option by topic. Their weights only choose which fact is told: it
is the search that ranks the options.
"""

from typing import NamedTuple, TypeAlias

#: Fits under an option's name in 80 columns.
LONGEST_REASON = 68
#: Before a number in a fact's words. It is said if the rival's fact weighs more, for good or ill.
ONLY = "{only}"
#: A smaller difference of weight is not worth telling.
_LEAST_DIFFERENCE = 0.15


class Fact(NamedTuple):
    #: The higher, the better for the player. An option without the topic has 0.
    weight: float
    #: What the move does, such as "saves KD". Empty if there is nothing to say.
    words: str


Facts: TypeAlias = dict[str, Fact]


class Contrast(NamedTuple):
    """What speaks most for an option beside its rival, and most against it. Either may be empty."""

    merit: str
    drawback: str


def contrast(own: Facts, rival: Facts) -> Contrast:
    leads = [(0.0, "")]
    for topic, fact in own.items():
        other = rival.get(topic, Fact(0, ""))
        lead = fact.weight - other.weight
        if fact.words and fact.words != other.words and abs(lead) >= _LEAST_DIFFERENCE:
            only = "only " if abs(fact.weight) < abs(other.weight) else ""
            leads.append((lead, fact.words.replace(ONLY, only)))
    return Contrast(max(leads)[1], min(leads)[1])


def though(decisive: str, lesser: str) -> str:
    """Both sides of a trade, if there is room. What matters is first, in case a screen cuts it."""
    both = f"{decisive}, though it {lesser}"
    return both if lesser and decisive and len(both) <= LONGEST_REASON else decisive or lesser
