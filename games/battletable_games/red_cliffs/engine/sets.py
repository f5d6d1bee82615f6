"""Which three cards are a set (RC-13 to RC-15), and which make a Peng.

A table of sets gives, for each pair of faces, a mask of the faces that complete them.
"""

from functools import cache
from itertools import combinations, permutations, product

from librt.vecs import vec
from mypy_extensions import i64

from battletable_games.red_cliffs.engine.cards import FACES, TZQ_FACE, WARRIOR, ZERO, face_of


def completions(table: vec[i64], first: i64, second: i64) -> i64:
    """The faces that make a set with these two cards: face `f` is bit `f`."""
    return table[face_of(first) * FACES + face_of(second)]


def face_bit(card: i64) -> i64:
    one: i64 = 1
    return one << face_of(card)


def is_set(table: vec[i64], first: i64, second: i64, third: i64) -> bool:
    return completions(table, first, second) & face_bit(third) != 0


@cache
def set_table(widest_step: int, wild_zeros: bool) -> vec[i64]:
    """The sets of a seat's own turn. Shared: never change it."""
    table = [0] * (FACES * FACES)
    wild = [TZQ_FACE, ZERO] if wild_zeros else [TZQ_FACE]
    _allow(table, _trips() + _three_beauties(), wild)
    _allow(table, _straights(widest_step), [TZQ_FACE, ZERO])
    return vec[i64](table)


@cache
def peng_table(widest_step: int, wild_zeros: bool, any_set: bool) -> vec[i64]:
    """The sets that a seat may Peng with. Shared: never change it."""
    table = [0] * (FACES * FACES)
    _allow(table, _trips(), [TZQ_FACE, ZERO] if wild_zeros else [TZQ_FACE])
    if any_set:
        _allow(table, _straights(widest_step) + _three_beauties(), [])
    return vec[i64](table)


def _trips() -> list[list[int]]:
    return [[face, face, face] for face in range(TZQ_FACE)]


def _three_beauties() -> list[list[int]]:
    return [list(faces) for faces in combinations(range(WARRIOR, TZQ_FACE), 3)]


def _straights(widest_step: int) -> list[list[int]]:
    return [
        [low, low + step, low + 2 * step]
        for step in range(1, widest_step + 1)
        for low in range(1, 10 - 2 * step)
    ]


def _allow(table: list[int], patterns: list[list[int]], wild: list[int]) -> None:
    """Add each pattern, in any order, with up to two of its faces replaced by wild ones."""
    for pattern in patterns:
        for real, second, third in set(permutations(pattern)):
            for others in product([second, *wild], [third, *wild]):
                for a, b, c in permutations([real, *others]):
                    table[a * FACES + b] |= 1 << c
