"""The bots' matches: against greedy, each other, OpenSpiel and a search that sees all hands.

Run it on the compiled build. The seed is not one that anything was tuned on.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from battletable_ai.arena.entrants import Bot, Entrant
from battletable_ai.arena.match import Match
from battletable_ai.arena.standings import Rate, standings
from battletable_ai.arena.workers import run_locally
from battletable_games.registry import GAMES
from bench.search_parts import PARTS, Without
from bench.search_rivals import AllSeeing, OpenSpielBot, play_showing_hands

SEED = 2024
GREEDY, EASY = Bot("greedy"), Bot("easy")
PLOT_MILLISECONDS = {"red-cliffs": (1, 3, 10, 30), "battle-of": (1, 3, 10, 30)}


def matches(options: argparse.Namespace, game: str) -> Iterator[tuple[str, Match]]:
    """Each with the name of its group."""
    normal, hard = Bot("normal", options.normal), Bot("hard", options.hard)

    def match(*players: Entrant, team_size: int = 1) -> Match:
        games = options.games or (100 if hard in players else 400)
        return Match(game, players, games, SEED, team_size)

    for group, bot in (("normal", normal), ("hard", hard)):
        yield group, match(bot, GREEDY)
        if game == "red-cliffs":
            yield f"{group}-4", match(bot, GREEDY, GREEDY, GREEDY)
            yield f"{group}-4", match(bot, GREEDY, team_size=2)
    yield "easy", match(normal, EASY)
    yield "easy", match(EASY, GREEDY)
    yield "levels", match(hard, normal)
    yield "openspiel", match(Bot("hard", None, options.equal_ms), OpenSpielBot(options.equal_ms))
    yield "all-seeing", match(hard, AllSeeing(hard))
    for part in PARTS[game]:
        yield "parts", match(normal, Without(normal, part))
    for milliseconds in PLOT_MILLISECONDS[game]:
        yield "plot", match(Bot("hard", None, milliseconds), normal)


def draw_plot(curves: dict[str, list[Rate]], games: int, file: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    for (game, rates), marker in zip(curves.items(), "os", strict=False):
        times = PLOT_MILLISECONDS[game]
        axes.plot(times, [rate.mean for rate in rates], marker=marker, label=GAMES[game].title)
        axes.fill_between(times, [r.low for r in rates], [r.high for r in rates], alpha=0.15)
    ticks = sorted({tick for game in curves for tick in PLOT_MILLISECONDS[game]})
    axes.set_xscale("log")
    axes.set_xticks(ticks, list(map(str, ticks)))
    axes.minorticks_off()
    axes.set_ylim(0.2, 1.015)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel("CPU milliseconds for a decision")
    axes.set_ylabel("Wins against normal")
    axes.set_title(f"Two seats, {games} games a point, with 95% intervals", fontsize=10)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(file, dpi=110)


def main() -> None:
    groups = [
        "normal",
        "normal-4",
        "easy",
        "levels",
        "openspiel",
        "hard",
        "hard-4",
        "all-seeing",
        "parts",
        "plot",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    parser.add_argument("--game", nargs="+", choices=list(GAMES), default=list(GAMES))
    parser.add_argument("--games", type=int, help="by default 400, or 100 where hard plays")
    parser.add_argument("--normal", type=int, help="simulations, in place of normal's own")
    parser.add_argument("--hard", type=int, help="simulations, in place of hard's own")
    parser.add_argument("--equal-ms", type=int, default=50, help="a decision, against OpenSpiel")
    parser.add_argument("--plot", type=Path, default=Path("build/strength.png"))
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    curves: dict[str, list[Rate]] = {}
    for wanted in options.only:
        for game in options.game:
            for group, match in matches(options, game):
                if group == wanted:
                    results = run_locally(match, play_showing_hands, options.workers)
                    rate = standings(match, results)[0].rate
                    names = " v ".join(player.name for player in match.entrants)
                    teams = " in pairs" if match.team_size > 1 else ""
                    print(
                        f"{game:<11}{names + teams:<52}{match.games:>5} games  {rate}", flush=True
                    )
                    if group == "plot":
                        curves.setdefault(game, []).append(rate)
    if curves:
        draw_plot(curves, options.games or 400, options.plot)


if __name__ == "__main__":
    main()
