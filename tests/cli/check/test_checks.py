"""Each check fails a client that is broken in that one way, and says how to mend it."""

import sys
from pathlib import Path

import pytest

from battletable_cli.check import running
from battletable_cli.check.checks import CHECKS, MEND_LATE, Check
from battletable_cli.check.result import judge
from battletable_cli.check.trials import Trial
from battletable_cli.errors import CommandError
from battletable_cli.harness.conduct import Conduct
from tests.cli.check.programs import faulty, hurry_once_it_exists
from tests.support.commands import PATIENCE

BY_NAME = {check.name: check for check in CHECKS}
FAULTS = [
    ("battle-of", "crashes-at-battle_of", "exited with status 1 before the result", "Read the"),
    ("battle-of", "hangs", "did not answer a prompt within 120 s", "Answer every update"),
    ("battle-of", "stays", "did not exit after the result", "exit with 0"),
    ("battle-of", "exits-with-3", "exited with status 3 after the result", "exit with 0"),
    ("battle-of", "joins-elsewhere", "another table", "BATTLETABLE_TABLE"),
    ("battle-of", "sends-json", "BAD_ARGUMENT", "not a message of that call's type"),
    ("battle-of", "sends-no-token", "BAD_TOKEN", "`seated`"),
    ("battle-of", "sends-an-index", "UNKNOWN_OPTION", "`id`"),
    ("battle-of", "sends-a-future-prompt", "UNKNOWN_PROMPT", "`prompt`"),
    ("battle-of", "only-acts", "WRONG_STREAM", "on Interrupt"),
    ("red-cliffs", "crashes-at-red_cliffs", "exited with status 1", "Read the"),
    ("peng", "ignores-peng", "offered a Peng, it did not answer an interrupt", "`no_peng`"),
    ("peng", "pengs-on-act", "offered a Peng, it was refused", "on Interrupt"),
    ("late-answer", "dies-of-refusals", "refused as late, it exited", "STALE_PROMPT is no fault"),
    ("dropped-stream", "never-resumes", "with a prompt on the way, it exited", "Join again"),
    ("dropped-stream", "forgets-its-token", "asked for a second seat", "`token`"),
    ("dropped-stream", "answers-once", "its answer on the way, it did not answer", "been lost"),
    ("restart", "tries-once", "After the server stopped, it exited", "Keep the token"),
    ("unknown-field", "rejects-fields", "does not know, it exited", "unknown fields"),
    ("unknown-field", "rejects-messages", "does not know, it exited", "Skip"),
    ("unknown-field", "rejects-battle_of-events", "does not know, it exited", "Skip"),
    ("unknown-field", "rejects-red_cliffs-events", "does not know, it exited", "Skip"),
]


async def run_checks_with(checks, fault, patience=PATIENCE):
    return [each async for each in running.run_checks(checks, faulty(fault), patience)]


def test_every_check_has_a_fault_that_fails_it():
    assert {name for name, *_ in FAULTS} == {each.name for each in CHECKS if not each.only_warns}


@pytest.mark.parametrize(("name", "fault", "detail", "mend"), FAULTS, ids=[f[1] for f in FAULTS])
async def test_a_fault_fails_its_check(name, fault, detail, mend, tmp_path, monkeypatch):
    hurry_once_it_exists(tmp_path / "hanging", monkeypatch)
    (result,) = await run_checks_with([BY_NAME[name]], fault)
    assert result.outcome == "fail"
    assert detail in result.detail
    assert mend in result.mend


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("peng", "ignores-peng"),
        ("dropped-stream", "answers-once"),
        ("restart", "tries-once"),
        ("unknown-field", "rejects-messages"),
    ],
)
async def test_a_fault_fails_no_other_check(name, fault):
    results = await run_checks_with(CHECKS, fault, patience=30)
    assert [result.check.name for result in results if result.outcome == "fail"] == [name]
    skipped = [result.check for result in results if result.outcome in ("skip", "warn")]
    assert all(name in check.needs for check in skipped)


async def test_a_sound_client_of_another_build_passes():
    command = [sys.executable, str(Path(__file__).with_name("streaming_client.py"))]
    chosen = [BY_NAME[name] for name in ("late-answer", "dropped-stream", "restart")]
    async for result in running.run_checks(chosen, command, PATIENCE):
        assert result.outcome == "pass", result


async def test_checks_that_would_fail_for_the_same_reason_are_skipped():
    chosen = [BY_NAME[name] for name in ("battle-of", "peng", "restart")]
    results = await run_checks_with(chosen, "crashes-at-battle_of")
    assert [result.outcome for result in results] == ["fail", "pass", "skip"]
    assert "RuntimeError: no such game" in results[0].output


async def test_a_check_that_never_got_its_chance_does_not_pass(monkeypatch):
    class Unlucky(Trial):
        def is_complete(self):
            return False

    monkeypatch.setattr(running, "_MOST_DEALS", 2)
    check = Check("luck", "", Unlucky, BY_NAME["restart"].tables)
    with pytest.raises(CommandError, match="None of 2 games"):
        await run_checks_with([check], "none")


def test_a_late_answer_in_a_plain_game_gets_the_same_advice():
    conduct = Conduct(token="t", late=True, exit_status=1)
    assert judge(BY_NAME["red-cliffs"], Trial(), conduct, 30).mend == MEND_LATE
