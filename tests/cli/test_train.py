import json

from tests.support.commands import refusal, run


def test_a_network_for_house_rules_is_trained_and_then_plays(tmp_path):
    rules, out = tmp_path / "short.toml", tmp_path / "networks"
    rules.write_text('game = "battle-of"\npoints_to_win = 1\n')
    sizes = ["--games", 600, "--match-games", 60, "--workers", 1]
    done = run("train", "--rules", rules, "--out", out, "--fresh", *sizes)
    assert done.returncode == 0, done.stderr
    (file,) = out.iterdir()
    assert f"The best network is {file}." in done.stdout

    match = ["arena", "--rules", rules, "--players", "hard:4,random", "--games", 2, "--json"]
    own = {"BATTLETABLE_NETWORKS": str(out)}
    assert json.loads(run(*match, "--workers", 1, env=own).stdout)["games"] == 2
    file.write_text("damaged")
    assert f"{file} is damaged" in refusal(*match, "--workers", 1, env=own)


def test_a_folder_that_cannot_be_written_fails_at_once(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in refusal("train", "--out", tmp_path / "file" / "networks")
