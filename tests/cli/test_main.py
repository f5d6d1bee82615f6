import re
import socket
from pathlib import Path

import pytest

from battletable_games import state
from tests.support.commands import refusal, run

PROTOS = Path(__file__).parents[2] / "protos"


def test_the_version_says_whether_the_rules_are_compiled():
    compiled = not state.__file__.endswith(".py")
    shown = re.fullmatch(r"battletable \d+\.\d+\.\d+ \((\w+)\)\n", run("--version").stdout)
    assert shown[1] == ("compiled" if compiled else "interpreted")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --seats 8", "8 seats without teams"),
        ("play --seats 5 --team-size 2", "5 seats in teams of 2"),
        ("play --game chess", "no game 'chess'"),
        ("play --level expert", "no bot level 'expert'"),
        ("play --game battle-of --seats 3", "takes 2 seats"),
        ("play --game battle-of --team-size 2", "teams"),
        ("play --game battle-of --long-game", "--long-game is an option of red-cliffs"),
        ("play --long-game --seats 4", "2 or 3 seats"),
        ("play --damage-from discard", "--damage-from is an option of battle-of"),
        ("play --game battle-of --damage-from x", "combat-power or discard"),
        ("play --rules missing.toml", "missing.toml"),
        ("play", "needs a terminal"),
        ("", "needs a terminal"),
        ("replay missing.txt", "missing.txt"),
        ("join 1.2.3", "not an address"),
        ("serve --host 127.0.0.1 --no-discovery --tls-key k.pem", "both --tls-cert and --tls-key"),
        ("serve --host 127.0.0.1 --no-discovery --limit tabels=3", "tables"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(arguments, cause):
    assert cause in refusal(*arguments.split())


@pytest.mark.parametrize("command", ["join", "bot", "status", "records"])
def test_a_server_that_cannot_be_reached_gets_one_line(command):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert f"No server answers at {address}" in refusal(command, address)


@pytest.mark.parametrize("command", ["status", "standings"])
def test_a_host_need_not_type_their_own_address(command):
    assert "[default: localhost]" in " ".join(run(command, "--help").stdout.split())


def test_protos_writes_out_the_schema(tmp_path):
    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.proto")}

    assert run("protos", tmp_path / "my protos").returncode == 0
    assert contents(tmp_path / "my protos") == contents(PROTOS) != {}


def test_shell_completion_offers_the_commands():
    env = {
        "_BATTLETABLE_COMPLETE": "complete_bash",
        "COMP_WORDS": "battletable s",
        "COMP_CWORD": "1",
    }
    assert set(run(env=env).stdout.split()) == {"score", "serve", "standings", "status"}
