"""The worker processes."""

import asyncio
import os
import signal
import time

import psutil
import pytest

from battletable_tui.coach.searchers import SearchError


async def test_calls_run_in_one_other_process_while_they_come_one_at_a_time(searchers):
    first, second = await searchers.run(os.getpid), await searchers.run(os.getpid)
    assert first == second != os.getpid()


async def test_a_call_that_fails_is_reported_and_the_worker_goes_on(searchers):
    with pytest.raises(SearchError, match="ZeroDivisionError"):
        await searchers.run(divmod, 1, 0)
    assert await searchers.run(divmod, 7, 2) == (3, 1)


async def test_what_a_call_prints_does_not_spoil_its_answer(searchers):
    assert await searchers.run(print, "noise") is None


async def test_a_worker_that_ends_is_replaced(searchers):
    with pytest.raises(SearchError, match="its process ended"):
        await searchers.run(signal.raise_signal, signal.SIGTERM)
    assert await searchers.run(abs, -3) == 3


async def test_a_search_that_is_stuck_is_ended(searchers, monkeypatch):
    worker = await searchers.run(os.getpid)
    monkeypatch.setattr("battletable_tui.coach.searchers.PATIENCE_SECONDS", 0.01)
    with pytest.raises(SearchError, match="took too long"):
        await searchers.run(time.sleep, 3600)
    assert not psutil.pid_exists(worker)


async def test_the_answer_to_a_call_that_was_given_up_goes_to_nobody_else(searchers):
    await searchers.run(abs, -1)
    given_up = asyncio.create_task(searchers.run(abs, -2))
    await asyncio.sleep(0)
    given_up.cancel()
    assert [await searchers.run(abs, -n) for n in (3, 4, 5)] == [3, 4, 5]


async def test_closing_ends_a_worker_in_the_middle_of_a_search(searchers):
    worker = await searchers.run(os.getpid)
    endless = asyncio.create_task(searchers.run(time.sleep, 3600))
    await asyncio.sleep(0)
    await searchers.close()
    assert not psutil.pid_exists(worker)
    with pytest.raises(asyncio.CancelledError):
        await endless


async def test_a_worker_ends_by_itself_when_the_app_is_gone(searchers):
    await searchers.run(abs, -1)
    [process] = searchers.processes
    process.stdin.close()
    assert await process.wait() == 0
