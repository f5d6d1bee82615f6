"""The checks, in order: the tables that each plays at, and how to mend a failure."""

from dataclasses import dataclass

from google.protobuf.duration_pb2 import Duration

from battletable.v1.battle_of_pb2 import BattleOfRules
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.red_cliffs_pb2 import RedCliffsRules
from battletable.v1.table_pb2 import Rules, Timers
from battletable_cli.check import trials


@dataclass(frozen=True)
class Check:
    name: str
    title: str
    trial: type[trials.Trial]
    tables: tuple[CreateTableRequest, ...]
    #: For a failure that follows what the trial did.
    mend: str = ""
    #: Checks whose failure would make this one fail too, for the same reason.
    needs: tuple[str, ...] = ()
    #: A client that an earlier release passed must still pass, so a later check only warns.
    only_warns: bool = False


MEND_LATE = (
    "REFUSAL_REASON_STALE_PROMPT is no fault: the prompt closed first. Drop that answer, do not "
    "send it again, and go on reading the Join stream."
)

_SHORT_BATTLE = CreateTableRequest(
    game="battle-of", seats=2, rules=Rules(battle_of=BattleOfRules(points_to_win=3))
)
# As at a real table, a Peng that is not answered is passed; the `peng` check is the strict one.
_LENIENT = Timers(claim=Duration(seconds=1, nanos=500_000_000))
_ONE_ROUND = CreateTableRequest(
    game="red-cliffs",
    seats=2,
    timers=_LENIENT,
    rules=Rules(red_cliffs=RedCliffsRules(max_rounds=1)),
)
_Ability = RedCliffsRules.Ability
_GENEROUS = (
    _Ability(kind=_Ability.KIND_PENG_ANY_SET),
    _Ability(kind=_Ability.KIND_EXTRA_DEAL, amount=3),
    _Ability(kind=_Ability.KIND_HAND_LIMIT, amount=3),
)
# With large hands and more ways to claim, any deal brings many Pengs, some of them of Beauties.
_MANY_PENGS = CreateTableRequest(
    game="red-cliffs",
    seats=3,
    rules=Rules(
        red_cliffs=RedCliffsRules(
            commands=[
                RedCliffsRules.CommandCard(name=f"Scouts {number}", abilities=_GENEROUS)
                for number in range(1, 10)
            ]
        )
    ),
)

CHECKS = (
    Check(
        "battle-of",
        "Finishes a game of The Battle Of…",
        trials.Trial,
        (CreateTableRequest(game="battle-of", seats=2),),
    ),
    Check(
        "red-cliffs",
        "Finishes a game of Red Cliffs, in teams",
        trials.Trial,
        (CreateTableRequest(game="red-cliffs", seats=4, team_size=2, timers=_LENIENT),),
    ),
    Check(
        "peng",
        "Answers every chance to Peng",
        trials.Peng,
        (_MANY_PENGS,),
        "A Peng's prompt comes out of turn, with `interrupt` true, and so does the choice of a "
        "Beauty's action after it. Answer on Interrupt, with a `peng` option or with `no_peng`.",
    ),
    Check(
        "late-answer",
        "Goes on after a refused late answer",
        trials.LateAnswer,
        (_SHORT_BATTLE,),
        MEND_LATE,
        needs=("battle-of",),
    ),
    Check(
        "dropped-stream",
        "Resumes after a dropped connection",
        trials.DroppedStream,
        (_SHORT_BATTLE,),
        "When Join, Act or Interrupt fails, call Join again with the `token` from `seated`, and "
        "open new streams for your answers. If the first update has a prompt, answer it, even "
        "if you answered that id before: the answer may have been lost.",
        needs=("battle-of",),
    ),
    Check(
        "restart",
        "Waits for a server that restarts",
        trials.Restart,
        (_SHORT_BATTLE,),
        "UNAVAILABLE passes. Keep the token, and try Join again every second or so, for a "
        "minute at least. The game goes on where it was.",
        needs=("battle-of",),
    ),
    Check(
        "back-off",
        "Keeps trying through a longer outage",
        trials.BackOff,
        (_SHORT_BATTLE,),
        "However often you call Join, gRPC waits ever longer between its own tries, up to two "
        "minutes, and so misses a server that is back. Cap that at a second: with the channel "
        "option `grpc.max_reconnect_backoff_ms`, or in Go with `WithConnectParams`. In Java, call "
        "`resetConnectBackoff` after each failure. Keep trying for a minute at least.",
        needs=("battle-of", "restart"),
        only_warns=True,
    ),
    Check(
        "unknown-field",
        "Ignores what a later version may add",
        trials.UnknownField,
        (_SHORT_BATTLE, _ONE_ROUND),
        "Skip a JoinResponse or an event whose `oneof` is of no kind that you know, and do not "
        "have your protobuf library reject unknown fields.",
        needs=("battle-of", "red-cliffs"),
    ),
)
