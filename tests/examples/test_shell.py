"""The client in curl and jq, and the commands in docs/web.md, at a real `battletable serve`."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import commands
from tools import examples

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("sh", "curl", "jq"))), reason="needs sh, curl and jq"
)
PLAY = ["sh", examples.FOLDER / "shell/play.sh"]
GUIDE = Path(__file__).parents[2] / "docs/web.md"


def page_url(server):
    line = next(line for line in server.process.stdout if line.startswith("In a browser: "))
    return line.split()[-1]


def test_the_shell_client_finishes_both_games_and_shows_a_refusal(tmp_path):
    (rules := tmp_path / "short.toml").write_text("max_rounds = 1\nmax_turns = 8")
    (lanes := tmp_path / "lanes.toml").write_text('game = "battle-of"\npoints_to_win = 2')
    (password := tmp_path / "password").write_text("open sesame")
    flags = ["--rules", rules, "--rules", lanes, "--password-file", password]
    with commands.served(tmp_path, *flags) as server:
        env = {"BATTLETABLE_URL": page_url(server)}
        refused = commands.run(command=PLAY, env=env)
        assert refused.returncode == 1 and "password" in refused.stderr
        env["BATTLETABLE_PASSWORD"] = "open sesame"
        for game in ("battle-of", "red-cliffs"):
            played = commands.run(game, command=PLAY, env=env)
            assert (played.returncode, played.stderr) == (0, "")
            *events, last = played.stdout.splitlines()
            assert len(events) > 10 and last in ("I won.", "I did not win.")


def test_the_guides_commands_print_what_it_says(tmp_path):
    shown = re.findall(r"```console\n\$ (curl(?:.*\\\n)*.*)\n([^`]*)```", GUIDE.read_text("utf-8"))
    assert len(shown) >= 2
    with commands.served(tmp_path) as server:
        url = page_url(server)
        for command, output in shown:
            line = command.replace("localhost:20809/", url).replace("curl", "curl --noproxy '*'")
            assert subprocess.check_output(line, shell=True, text=True) == output
