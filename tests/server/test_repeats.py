"""A request whose reply was lost can be sent again, also after a restart."""

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from tests.server.wire import outcome_of, refused, served


async def test_a_repeated_create_and_join_get_the_same_table_and_seat(tmp_path):
    answers = []
    for _restart in range(2):
        async with served(tmp_path) as wire:
            for _repeat in range(2):
                made = await wire.create(seats=3, request_id="table secret")
                seat = await wire.join(made.table.id, name="Ann", request_id="seat secret")
                answers.append((made.table.id, made.host_token, seat.number, seat.token))
            assert (await wire.status()).waiting_tables == (await wire.status()).person_seats == 1
    assert len(set(answers)) == 1
    assert b"secret" not in (tmp_path / "journal.sqlite3").read_bytes()


async def test_a_repeated_join_with_a_code_gets_the_seat_that_the_code_gave(tmp_path):
    async with served(tmp_path) as wire:
        _, (old, _) = await wire.seated_game()
        code = (await wire.lobby.OfferSeat(lobby.OfferSeatRequest(token=old.token))).code
        new = await wire.join("", seat_code=code, request_id="mine")
        await refused(wire.join("", seat_code=code, request_id="other"), "BAD_TOKEN", "been used")
    async with served(tmp_path) as wire:
        assert (await wire.join("", seat_code=code, request_id="mine")).token == new.token


async def test_answer_takes_a_prompt_of_either_kind_and_a_repeat(wire):
    _, seats = await wire.seated_game("battle-of", seed=1)

    async def answer(seat, prompt_id, option_id):
        request = tables.AnswerRequest(token=seat.token, prompt_id=prompt_id, option_id=option_id)
        return outcome_of(await wire.tables.Answer(request))

    live = wire.server.lobby.find_by_token(seats[0].token, None).table.driver(0).live
    kinds = set()
    while len(kinds) < 2:
        number, prompt = next(iter(live.prompts.items()))
        kinds.add(prompt.interrupt)
        outcomes = [await answer(seats[number], prompt.id, option) for option in (999, 1, 1, 2)]
        assert outcomes == ["UNKNOWN_OPTION", "accepted", "accepted", "STALE_PROMPT"]
