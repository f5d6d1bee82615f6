from battletable.v1.lobby_service_pb2 import GetStatusResponse
from battletable.v1.table_pb2 import Seat, Table
from battletable.v1.update_pb2 import Event, Update
from battletable_client.cleaning import cleaned


def update_with(text):
    table = Table(title=text, seats=[Seat(name=text)], rule_changes=["plain", text])
    return Update(revision=3, events=[Event(text=text)], table=table)


def test_controls_and_direction_overrides_go_from_every_depth():
    assert cleaned(update_with("a\x1b[2J\u202eb\n\x9b")) == update_with("a[2Jb")


def test_text_in_any_script_and_markup_stay_as_they_are():
    assert cleaned(update_with("[/] 周瑜 می‌روم")) == update_with("[/] 周瑜 می‌روم")


def test_a_map_loses_the_keys_that_are_not_plain_text():
    status = GetStatusResponse(limits={"tables": 1, "\x1b[2J": 2})
    assert dict(cleaned(status).limits) == {"tables": 1}
