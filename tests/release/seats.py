"""Tables and seats by the protocol alone, so that the same calls suit either version's server."""

from contextlib import contextmanager

import grpc

from battletable.v1 import lobby_service_pb2, table_service_pb2
from battletable.v1.lobby_service_pb2_grpc import LobbyServiceStub
from battletable.v1.table_pb2 import PACE_FAST
from battletable.v1.table_service_pb2_grpc import TableServiceStub
from tests.support.commands import PATIENCE

SHORT = {
    "red-cliffs": {"red_cliffs": {"max_rounds": 1}},
    "battle-of": {"battle_of": {"points_to_win": 1}},
}
#: Typed over and over, these make some move at every prompt of The Battle Of…
ANY_MOVE = (" ", "\r", "\x1b[C", " ", "\r")


class Calls:
    def __init__(self, channel):
        self.lobby, self.tables = LobbyServiceStub(channel), TableServiceStub(channel)

    def new_table(self, game, bots=("greedy",), **more):
        settings = {"rules": SHORT[game], "pace": PACE_FAST, "seed": 7, **more}
        request = lobby_service_pb2.CreateTableRequest(game=game, seats=2, bots=bots, **settings)
        return self.lobby.CreateTable(request, timeout=PATIENCE).table.id

    def play(self, table_id, token="", answers=None):
        """Take the first option until the end, or `answers` times. Gives the token and updates."""
        request = table_service_pb2.JoinRequest(table_id=table_id, token=token)
        request.name = "" if token else "Zoë"
        stream, updates, answered = self.tables.Join(request, timeout=PATIENCE), [], set()
        for message in stream:
            token = message.seated.token or token
            if message.HasField("update"):
                updates.append(message.update)
            prompt = message.update.prompt
            if prompt.id and prompt.id not in answered:
                if answers is not None and len(answered) >= answers and not prompt.interrupt:
                    break
                answered.add(prompt.id)
                self._answer(token, prompt)
        stream.cancel()
        return token, updates

    def record(self, table_id):
        request = lobby_service_pb2.GetRecordRequest(table_id=table_id)
        return self.lobby.GetRecord(request, timeout=PATIENCE).text

    def _answer(self, token, prompt):
        method, kind = self.tables.Act, table_service_pb2.ActRequest
        if prompt.interrupt:
            method, kind = self.tables.Interrupt, table_service_pb2.InterruptRequest
        request = kind(token=token, prompt_id=prompt.id, option_id=prompt.options[0].id)
        list(method(iter([request]), timeout=PATIENCE))


@contextmanager
def calls_to(server):
    with grpc.insecure_channel(server.address) as channel:
        yield Calls(channel)
