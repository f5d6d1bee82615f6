"""The first promise: a program written against the release keeps working."""

import asyncio
import json
import subprocess
import sys

import pytest

from battletable.v1.lobby_service_pb2 import GetStatusRequest
from tests.release.seats import ANY_MOVE, SHORT, calls_to
from tests.support.commands import BATTLETABLE, run, served, wait_until
from tests.support.release import released_command, released_python
from tests.support.running_server import running_server
from tests.support.terminal import on_terminal

each_game = pytest.mark.parametrize("game", SHORT)

OFFERED = """
import importlib, inspect, sys, typer, battletable_bot as bot

main = typer.main.get_command(importlib.import_module(sys.argv[1]).app)
for name, command in {"": main, **main.commands}.items():
    arguments = [each for each in command.params if each.opts[0][0] != "-"]
    print(name, [each.nargs for each in arguments])
    for given in range(sum(each.required for each in arguments), len(arguments) + 1):
        print(name, "may be given", given)
    for each in command.params:
        for flag in [*each.opts, *each.secondary_opts]:
            if flag.startswith("-"):
                print(name, flag, each.is_flag)
for name in [*bot.__all__, *(name for name in vars(bot.View) if name[0] != "_")]:
    print(name)
for place, each in enumerate(inspect.signature(bot.play).parameters.values()):
    print(each.name, each.default, each.kind is each.KEYWORD_ONLY or place)
"""

OWN_BOT = """
from battletable_bot import Prompt, PromptOption, View

def choose(view: View, prompt: Prompt) -> PromptOption:
    assert view.table.seats[view.seat].name and view.events[-1].text
    assert (view.red_cliffs if view.game == "red-cliffs" else view.battle_of).phase
    return prompt.options[len(view.events) % len(prompt.options)]
"""


def output(command, *arguments, **how):
    done = run(*arguments, command=command, **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_command_flag_and_public_name_is_still_offered():
    then = output(released_python(), "-c", OFFERED, "battletable_cli.main").splitlines()
    now = output([sys.executable, "-P"], "-c", OFFERED, "battletable_cli.commands.app").splitlines()
    assert "serve --port False" in then
    assert set(then) - set(now) == set()


@each_game
def test_a_seeded_match_with_a_users_own_bot_has_the_same_result(game, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOT)
    match = ("arena", "--game", game, "--players", "mine.py,random", "--games", 6, "--seed", 3)
    then, now = (
        json.loads(output(command, *match, "--workers", 1, "--json", cwd=tmp_path))
        for command in (released_command(), BATTLETABLE)
    )
    assert not any(player["forfeits"] for player in then["players"])
    for before, after in zip(then["players"], now["players"], strict=True):
        assert before.items() <= after.items()


def test_its_bots_and_commands_work_on_todays_server(tmp_path):
    released = released_command()
    with served(tmp_path) as server, calls_to(server) as calls:
        for game in SHORT:
            table = calls.new_table(game)
            assert "Won by" in output(released, "bot", server.address, "--table", table)
            assert table in output(released, "records", server.address)
            output(released, "records", server.address, table, "--to", tmp_path / game)
            [record] = (tmp_path / game).iterdir()
            assert output(released, "replay", record) == output(BATTLETABLE, "replay", record)
        assert "0 playing" in output(released, "status", server.address)


async def test_its_bot_host_lends_bots_to_todays_server(tmp_path):
    # Unlike `serve`, this server has no bots of its own, which it would prefer.
    async with running_server(tmp_path) as server:
        await asyncio.to_thread(play_against_lent_bots, server)


def play_against_lent_bots(server):
    lend = [*released_command(), "bot", server.address]
    with subprocess.Popen(lend) as host, calls_to(server) as calls:
        try:
            wait_until(lambda: calls.lobby.GetStatus(GetStatusRequest()).bot_hosts)
            table = calls.new_table("red-cliffs")
            token, _ = calls.play(table, answers=1)
            assert calls.lobby.GetStatus(GetStatusRequest()).bot_hosts[0].seats == 1
            assert calls.play(table, token)[1][-1].HasField("result")
        finally:
            host.terminate()


def test_its_tui_plays_on_todays_server(tmp_path, private_home):
    with served(tmp_path) as server, calls_to(server) as calls:
        join = ("join", server.address, "--table", calls.new_table("battle-of"), "--name", "Ann")
        with on_terminal(*released_command(), *join) as terminal:
            terminal.wait_for("[ Sit down ]")
            terminal.type("\r")
            terminal.wait_for("Deploy:")
            terminal.wait_for("the game.", ANY_MOVE)
            terminal.wait_until(lambda: list(private_home.glob("data/records/*.txt")))
