"""A sound client, but for the one fault that its first argument names.

Before it hangs it makes the file that the variable HANGING names, so that a test need not wait.
"""

import os
import sys
import threading
import time
from pathlib import Path

import grpc
from google.protobuf.unknown_fields import UnknownFieldSet

from battletable.v1 import table_service_pb2 as pb
from battletable.v1.table_service_pb2_grpc import TableServiceStub

FAULT = sys.argv[1] if sys.argv[1:] else "none"
QUICK = [("grpc.initial_reconnect_backoff_ms", 200), ("grpc.max_reconnect_backoff_ms", 500)]
if FAULT == "backs-off":
    QUICK.clear()

channel = grpc.insecure_channel(os.environ["BATTLETABLE_ADDRESS"], QUICK)
tables = TableServiceStub(channel)
join = pb.JoinRequest(table_id=os.environ["BATTLETABLE_TABLE"], bot=True)
answered = set()


def hanging():
    if path := os.environ.get("HANGING"):
        Path(path).touch()


def hang():
    hanging()
    threading.Event().wait()


def answer(update):
    prompt = update.prompt
    if FAULT == "hangs":
        hang()
    if f"crashes-at-{update.WhichOneof('view')}" == FAULT:
        raise RuntimeError("no such game")
    is_peng = any(option.red_cliffs.HasField("peng") for option in prompt.options)
    if FAULT == "ignores-peng" and is_peng:
        return hanging()
    if FAULT == "answers-once" and prompt.id in answered:
        # Deployment repeats its prompts too, but only a lost answer leaves the table waiting.
        return hanging() if update.HasField("table") and prompt.id >= 6 else None
    answered.add(prompt.id)
    fields = {"token": join.token, "prompt_id": prompt.id, "option_id": prompt.options[0].id}
    if FAULT == "sends-no-token":
        del fields["token"]
    if FAULT == "sends-an-index":
        fields["option_id"] = 0
    if FAULT == "sends-a-future-prompt":
        fields["prompt_id"] += 1
    on_act = FAULT == "only-acts" or (FAULT == "pengs-on-act" and is_peng)
    if prompt.interrupt and not on_act:
        (reply,) = tables.Interrupt(iter([pb.InterruptRequest(**fields)]))
    else:
        (reply,) = tables.Act(iter([pb.ActRequest(**fields)]))
    if FAULT == "dies-of-refusals" and reply.HasField("refusal"):
        sys.exit(reply.refusal.message)
    return None


def object_to_novelty(message):
    if FAULT == "rejects-fields" and len(UnknownFieldSet(message.update.prompt)):
        sys.exit("unknown field")
    if FAULT == "rejects-messages" and message.WhichOneof("kind") is None:
        sys.exit("unknown message")
    for event in message.update.events:
        typed = getattr(event, event.WhichOneof("game"))
        if f"rejects-{event.WhichOneof('game')}-events" == FAULT and not typed.WhichOneof("kind"):
            sys.exit("unknown event")


def play():
    while True:
        try:
            for message in tables.Join(join):
                object_to_novelty(message)
                if message.HasField("seated"):
                    join.token = message.seated.token
                elif message.update.HasField("result"):
                    return
                elif message.update.HasField("prompt"):
                    answer(message.update)
        except grpc.RpcError as error:
            reason = dict(error.trailing_metadata() or ()).get("battletable-reason")
            if FAULT == "never-resumes" or (reason and error.code() != grpc.StatusCode.UNAVAILABLE):
                raise
            if FAULT == "forgets-its-token":
                join.token = ""
            if FAULT == "tries-once":
                connect_or_give_up()
        time.sleep(0.2)


def connect_or_give_up():
    own_connection = [("grpc.use_local_subchannel_pool", 1)]
    with grpc.insecure_channel(os.environ["BATTLETABLE_ADDRESS"], own_connection) as fresh:
        try:
            next(TableServiceStub(fresh).Join(join))
        except grpc.RpcError:
            sys.exit("the server is gone")


if FAULT == "joins-elsewhere":
    join.table_id = "MINE"
if FAULT == "sends-json":
    next(channel.unary_stream("/battletable.v1.TableService/Join")(b'{"table_id": "MINE"}'))
play()
if FAULT == "stays":
    hang()
sys.exit(3 if FAULT == "exits-with-3" else 0)
