import json
import os
import stat
from types import SimpleNamespace

import pytest

from battletable.v1.lobby_service_pb2 import GetServerResponse
from battletable.v1.table_pb2 import Seat, Table
from battletable_client.address import Address
from battletable_client.channel import Access
from battletable_client.folders import state_folder
from battletable_client.saved_seats import save_seat, saved_seats

FORMAT_1 = {
    "version": 1,
    "server_id": "abc",
    "server_name": "den",
    "address": "[fd00::2]:20808",
    "table_id": "K7PM",
    "game": "red-cliffs",
    "name": "周瑜",
    "token": "secret",
    "private_server": False,
    "tls": False,
    "tls_ca": None,
}


def seated(token="secret", server_id="abc", table_id="K7PM"):
    server = GetServerResponse(id=server_id, name="den")
    connection = SimpleNamespace(server=server, address=Address("fd00::2"), access=Access("pw"))
    table = Table(game="red-cliffs", seats=[Seat(number=0), Seat(number=1, name="周瑜")])
    return SimpleNamespace(
        connection=connection, table=table, table_id=table_id, seat=1, token=token
    )


def files():
    return [path for path in state_folder().parent.rglob("*") if path.is_file()]


def test_a_seat_is_saved_in_format_1_without_the_password():
    saved = save_seat(seated())
    assert [json.loads(path.read_bytes()) for path in files()] == [
        {**FORMAT_1, "company": "2 seats"}
    ]
    assert saved_seats() == [saved]
    assert (saved.token, saved.name, saved.address) == ("secret", "周瑜", "[fd00::2]:20808")
    assert "secret" not in repr(saved)


@pytest.mark.skipif(os.name == "nt", reason="Windows protects the user's folders as a whole")
def test_only_this_user_can_read_a_token():
    save_seat(seated())
    assert [stat.S_IMODE(path.stat().st_mode) for path in files()] == [0o600]


def test_forgetting_one_seat_keeps_the_others():
    first, second = save_seat(seated("one")), save_seat(seated("two"))
    first.forget()
    assert saved_seats() == [second]


def test_a_servers_ids_cannot_choose_the_file():
    save_seat(seated("../../token", "../server", "../table"))
    assert [path.parent for path in files()] == [state_folder() / "seats"]


@pytest.mark.parametrize(
    "content",
    ["", "[]", "[" * 10_000, json.dumps(FORMAT_1 | {"version": 2}), json.dumps({"version": 1})],
    ids=["empty", "list", "nested", "newer", "partial"],
)
def test_a_damaged_or_newer_file_is_passed_over_and_left(content):
    good = save_seat(seated())
    bad = state_folder() / "seats" / "bad.json"
    bad.write_text(content)
    assert saved_seats() == [good]
    assert bad.read_text() == content
