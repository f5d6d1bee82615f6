"""Runs the commands and the code of docs/protocol.md, and holds its tables to the server."""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
import trustme
from google.protobuf import json_format

from battletable.v1.lobby_service_pb2 import ListGamesRequest
from battletable.v1.refusal_pb2 import RefusalReason
from battletable.v1.table_service_pb2 import JoinResponse
from battletable_cli.check.checks import CHECKS
from battletable_client.table_client import Spectator
from battletable_server.limits import Limits
from battletable_server.transports.grpc.statuses import STATUSES
from tests.support.commands import PATIENCE, served
from tests.support.running_server import running_server
from tests.support.tables import connected, new_table

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "protocol.md").read_text(encoding="utf-8")

needs_shell = pytest.mark.skipif(not shutil.which("sh"), reason="the commands are for a POSIX sh")
needs_grpcurl = pytest.mark.skipif(
    not shutil.which("grpcurl"), reason="grpcurl is not on PATH, so its commands cannot be run"
)


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)


# Unpacked, so that a command added to the guide fails here until a test runs it.
CREATE, JOIN, ANSWER, GENERATE, CHECK, ARENA, WITH_TLS = blocks("sh")
FIRST_BOT, BOT_HOST, BETTER_CHOICE = blocks("python")


def rows(heading, page=GUIDE):
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("| `")]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


def filled(command, replacements):
    for old, new in replacements.items():
        assert old in command
        command = command.replace(old, new)
    return command


def shell(command, folder=None):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", command],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=30 * PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def printed_messages(command):
    def messages():
        text = ""
        for line in process.stdout:
            text += line
            if line == "}\n":
                yield json_format.Parse(text, JoinResponse())
                text = ""

    with subprocess.Popen(
        ["sh", "-c", f"exec {command}"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield messages()
        finally:
            process.send_signal(signal.SIGTERM)


@needs_shell
@needs_grpcurl
def test_a_first_game_by_hand(tmp_path):
    with served(tmp_path) as server:
        here = {"localhost:20808": server.address}
        table = json.loads(shell(filled(CREATE, here)))["table"]["id"]
        kinds, answered = set(), set()
        with printed_messages(filled(JOIN, {**here, "TABLE": table})) as messages:
            token = next(messages).seated.token
            for message in messages:
                prompt = message.update.prompt
                if prompt.id and prompt.id not in answered:
                    kinds.add(prompt.interrupt)
                    answered.add(prompt.id)
                    command = re.sub(r'"prompt_id": \d+', f'"prompt_id": {prompt.id}', ANSWER)
                    reply = shell(filled(command, {**here, "TOKEN": token}))
                    assert "accepted" in json.loads(reply)
    assert message.update.HasField("result")
    assert kinds == {False, True}


@needs_shell
@needs_grpcurl
def test_a_call_with_tls_and_a_password(tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    authority.cert_pem.write_to_path(tmp_path / "server.pem")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "certificate")
    certificate.private_key_pem.write_to_path(tmp_path / "key")
    (tmp_path / "password").write_text("open sesame")
    secrets = ["--tls-cert", tmp_path / "certificate", "--tls-key", tmp_path / "key"]
    with served(tmp_path, *secrets, "--password-file", tmp_path / "password") as server:
        command = filled(WITH_TLS, {"localhost:20808": server.address, "PASSWORD": "open sesame"})
        assert "red-cliffs" in shell(command, tmp_path)


def test_the_sample_output_is_made_of_real_messages():
    (sample,) = blocks("json")
    seated, update = (json_format.Parse(text, JoinResponse()) for text in sample.split("\n", 1))
    assert seated.seated.token
    assert update.update.prompt.options


@needs_shell
def test_the_first_bot_passes_every_check(tmp_path):
    (tmp_path / "bot.py").write_text(FIRST_BOT)
    shell(GENERATE, tmp_path)
    assert (tmp_path / "battletable/v1/table_service_pb2_grpc.py").exists()
    report = shell(filled(CHECK, {" -- ": f" --timeout {PATIENCE} -- "}), tmp_path)
    assert report.endswith(f"{len(CHECKS)} passed, 0 failed\n")


def play_the_better_bot(folder, game, games):
    start = FIRST_BOT.index("def answer(")
    (folder / "bot.py").write_text(f"{FIRST_BOT[:start]}{BETTER_CHOICE}\n{FIRST_BOT[start:]}")
    changes = {"battle-of": game, "greedy": "random", "100": f"{games} --json --timeout {PATIENCE}"}
    ours, _ = json.loads(shell(filled(ARENA, changes), folder))["players"]
    assert ours["forfeits"] == 0
    return ours


@needs_shell
@pytest.mark.parametrize("game", ["red-cliffs", "battle-of"])
def test_the_better_bot_plays_in_the_arena(game, tmp_path):
    ours = play_the_better_bot(tmp_path, game, 1)
    assert ours["low"] <= ours["win_rate"] <= ours["high"]


@needs_shell
@pytest.mark.long
@pytest.mark.parametrize("game", ["red-cliffs", "battle-of"])
def test_the_better_bot_beats_random(game, tmp_path):
    assert play_the_better_bot(tmp_path, game, 40)["low"] > 0.5


async def test_the_bot_host_offers_its_level_and_plays_two_seats(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        host = await asyncio.create_subprocess_exec(
            sys.executable, "-c", BOT_HOST, env=os.environ | {"BATTLETABLE_ADDRESS": server.address}
        )
        try:
            async with asyncio.timeout(PATIENCE):
                games = partial(connection.call, connection.lobby.ListGames, ListGamesRequest())
                while not (await games()).named_levels:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
                watcher = Spectator(connection, await new_table(connection, bots=["Dice"] * 2))
                async for _ in watcher.follow():
                    pass
        finally:
            host.kill()
            await host.wait()
    assert watcher.update.HasField("result")


def test_every_check_is_listed():
    assert [name for name, _ in rows("Check it")] == [check.name for check in CHECKS]


def test_every_refusal_is_listed_with_its_status():
    listed = {name: status for name, status, *_ in rows("Refusals and statuses")}
    assert listed == {reason.name: status.name for reason, status in STATUSES.items()}
    assert len(listed) == len(RefusalReason.keys()) - 1


def test_the_limits_are_the_servers():
    stated = rows("Limits", (DOCS / "hosting.md").read_text(encoding="utf-8"))
    listed = {name: int(default.replace(",", "")) for name, default, _ in stated}
    assert listed == Limits().as_dict()


@pytest.mark.parametrize("page", ["protocol.md", "protocol-fields.md"])
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", (DOCS / page).read_text("utf-8"))
    assert links
    for target, anchor in set(links):
        headings = re.findall(r"^#+ (.*)", (DOCS / (target or page)).read_text("utf-8"), re.M)
        anchors = {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}
        assert not anchor or anchor in anchors, f"{target}#{anchor}"
