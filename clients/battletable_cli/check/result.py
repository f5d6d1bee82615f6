"""Tells from a client's conduct whether it passed, and if not, what to mend."""

from dataclasses import dataclass, field
from typing import Literal

from battletable.v1 import refusal_pb2
from battletable_cli.check.checks import MEND_LATE, Check
from battletable_cli.check.trials import Trial
from battletable_cli.harness.conduct import Conduct

_SHOWN_LINES = 12
_JOIN = (
    "Connect without TLS to the address in the environment variable BATTLETABLE_ADDRESS, and "
    "call TableService.Join with the id in BATTLETABLE_TABLE as `table_id`."
)
_SLOW = "If it only needs longer, give --timeout."
_ANSWER = (
    "Answer every update that has a `prompt`: send your `token`, the prompt's `id` and an "
    "option's `id` on Interrupt if the prompt's `interrupt` is true, and otherwise on Act."
)
_FOLLOW = "Read the Join stream until an update has `result`. Its output may show what stopped it."
_EXIT = "After the update that has `result`, close the connection and exit with 0, win or lose."
_RESUME = "Join without a token only once. After that, send the `token` from `seated`."
_TOKENLESS = (refusal_pb2.REFUSAL_REASON_TABLE_FULL, refusal_pb2.REFUSAL_REASON_SEAT_TAKEN)


@dataclass(frozen=True)
class CheckResult:
    check: Check
    outcome: Literal["pass", "warn", "fail", "skip"]
    detail: str
    mend: str = ""
    output: list[str] = field(default_factory=list)
    #: False if the client never took its seat, so that no other check can tell more.
    joined: bool = True


def judge(check: Check, trial: Trial, conduct: Conduct, patience: float) -> CheckResult:
    mistake = conduct.mistake
    outcome: Literal["warn", "fail"] = "warn" if check.only_warns and conduct.token else "fail"
    if conduct.wrong_table:
        failure, mend = "asked for another table than the one that it was given", _JOIN
    elif mistake and mistake.reason in _TOKENLESS:
        failure, mend = "asked for a second seat", _RESUME
    elif mistake:
        failure = f"was refused with {refusal_pb2.RefusalReason.Name(mistake.reason)}"
        mend = mistake.message
    elif found := conduct.failure(patience):
        failure = found
        mend = check.mend if trial.done_so_far and not conduct.result else _plain_mend(conduct)
    elif fault := trial.fault():
        return CheckResult(check, outcome, f"It {fault}.", check.mend)
    else:
        return CheckResult(check, "pass", trial.summary())
    detail = f"After {trial.done_so_far}, it {failure}." if trial.done_so_far else f"It {failure}."
    output = conduct.output[-_SHOWN_LINES:]
    return CheckResult(check, outcome, detail, mend, output, joined=bool(conduct.token))


def _plain_mend(conduct: Conduct) -> str:
    exited = conduct.exit_status is not None
    if not conduct.token:
        return _JOIN if exited else f"{_JOIN} {_SLOW}"
    if conduct.result:
        return _EXIT
    if conduct.late and exited:
        # Any game can bring a late answer, as when another seat's Peng outranks this one's.
        return MEND_LATE
    return _FOLLOW if exited or not conduct.streams else f"{_ANSWER} {_SLOW}"
