import psutil

from battletable.v1.update_pb2 import Update
from battletable_client.table_client import Spectator


def test_the_history_keeps_the_events_but_not_the_updates_that_brought_them():
    sent = Update(events=[{"text": "Ann passes."}], prompt={"text": "x" * 100_000})
    client, before = Spectator(None, "TABLE"), psutil.Process().memory_info().rss
    for _ in range(1000):
        client._take_in(Update.FromString(sent.SerializeToString()))
    assert len(client.history) == 1000
    assert psutil.Process().memory_info().rss - before < 20_000_000
