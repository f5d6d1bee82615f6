"""Plays one game of Battle Table. docs/protocol.md explains the calls."""

import os
import sys
import time
from pathlib import Path

import grpc
from strategy import choose

from battletable.v1 import table_service_pb2 as service
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.lobby_service_pb2_grpc import LobbyServiceStub
from battletable.v1.refusal_pb2 import REFUSAL_REASON_STALE_PROMPT
from battletable.v1.table_pb2 import PACE_FAST
from battletable.v1.table_service_pb2_grpc import TableServiceStub
from battletable.v1.update_pb2 import GameResult, Prompt, PromptOption

RETRIES = 60
PASSWORD = os.environ.get("BATTLETABLE_PASSWORD")
METADATA = [("authorization", f"Bearer {PASSWORD}")] if PASSWORD else []
OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    # Left alone, gRPC waits up to two minutes before it tries a lost server again.
    ("grpc.max_reconnect_backoff_ms", 1_000),
    # Pings notice a server that vanished without closing the connection.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
]


class Player:
    """A place at a table, which outlives any one stream."""

    def __init__(self, channel: grpc.Channel, table_id: str) -> None:
        self.tables = TableServiceStub(channel)
        self.table_id = table_id
        self.token = ""
        self.seat = self.revision = self.failures = 0

    def play(self) -> GameResult:
        while True:
            try:
                return self.follow()
            except (grpc.RpcError, EOFError) as error:
                self.failures += 1
                if not (self.token and may_pass(error)) or self.failures > RETRIES:
                    raise
                print("Rejoining.", file=sys.stderr)
                time.sleep(1)

    def follow(self) -> GameResult:
        request = service.JoinRequest(
            table_id=self.table_id,
            name="Python",
            bot=True,
            token=self.token,
            after_revision=self.revision,
        )
        for message in self.tables.Join(request, metadata=METADATA):
            self.failures = 0
            if message.HasField("seated"):
                self.seat, self.token = message.seated.seat, message.seated.token
            elif message.HasField("update"):
                update = message.update
                self.revision = update.revision
                for event in update.events:
                    print(event.text)
                if update.HasField("result"):
                    return update.result
                if update.HasField("prompt"):
                    self.answer(update.prompt, choose(update))
        raise EOFError("the stream ended early")

    def answer(self, prompt: Prompt, option: PromptOption) -> None:
        call = self.tables.Interrupt if prompt.interrupt else self.tables.Act
        kind = service.InterruptRequest if prompt.interrupt else service.ActRequest
        request = kind(token=self.token, prompt_id=prompt.id, option_id=option.id)
        for reply in call(iter([request]), metadata=METADATA, timeout=15):
            # A prompt may close while its answer is on the way. That is no fault.
            if reply.HasField("refusal") and reply.refusal.reason != REFUSAL_REASON_STALE_PROMPT:
                sys.exit(reply.refusal.message)


def may_pass(error: Exception) -> bool:
    """An error without a reason comes from the network, not from the server."""
    if not isinstance(error, grpc.Call) or error.code() == grpc.StatusCode.UNAVAILABLE:
        return True
    return "battletable-reason" not in dict(error.trailing_metadata() or ())


def create_table(channel: grpc.Channel, game: str) -> str:
    request = CreateTableRequest(game=game, seats=2, bots=["easy"], pace=PACE_FAST)
    return LobbyServiceStub(channel).CreateTable(request, metadata=METADATA).table.id


def connect() -> grpc.Channel:
    address = os.environ.get("BATTLETABLE_ADDRESS") or "localhost:20808"
    if certificate := os.environ.get("BATTLETABLE_TLS_CA"):
        credentials = grpc.ssl_channel_credentials(Path(certificate).read_bytes())
        return grpc.secure_channel(address, credentials, OPTIONS)
    return grpc.insecure_channel(address, OPTIONS)


def main(game: str = "red-cliffs") -> None:
    with connect() as channel:
        player = Player(channel, os.environ.get("BATTLETABLE_TABLE") or create_table(channel, game))
        result = player.play()
    print("I won." if player.seat in result.winning_seats else "I did not win.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:2])
    except grpc.RpcError as error:
        sys.exit(f"{error.code().name}: {error.details()}")
    except OSError as error:
        sys.exit(str(error))
