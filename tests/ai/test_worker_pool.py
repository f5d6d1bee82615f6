import asyncio
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import battletable_ai
from battletable_ai.worker_pool import WorkerError, WorkerOptions, WorkerPool
from tests.support.tables import until


@pytest.fixture
async def pool():
    async with WorkerPool(1) as pool:
        yield pool


async def test_a_second_process_starts_only_when_two_calls_overlap():
    async with WorkerPool(2) as pool:
        assert not pool.processes
        assert await pool.run(os.getpid) == await pool.run(os.getpid) != os.getpid()
        assert len(pool.processes) == 1
        assert len(set(await asyncio.gather(pool.run(os.getpid), pool.run(os.getpid)))) == 2


async def test_a_call_raises_what_its_function_raised_and_the_worker_goes_on(pool):
    process = await pool.run(os.getpid)
    with pytest.raises(ZeroDivisionError):
        await pool.run(divmod, 1, 0)
    assert await pool.run(os.getpid) == process


@pytest.mark.parametrize(("quiet", "shown"), [(False, "one\ntwo\n"), (True, "")])
async def test_what_a_call_prints_does_not_spoil_its_answer(capfd, quiet, shown):
    async with WorkerPool(1, WorkerOptions(quiet=quiet)) as pool:
        assert await pool.run(print, "one") is None
        assert await pool.run(os.write, 1, b"two\n") == 4
        assert await pool.run(os.read, 0, 1) == b""
    assert capfd.readouterr() == ("", shown)


def package_folder():
    return Path(battletable_ai.__file__).parent.parent


@pytest.mark.parametrize("stateless", [True, False])
async def test_searches_take_up_a_copy_that_is_compiled_meanwhile(monkeypatch, tmp_path, stateless):
    compiled = tmp_path / "compiled"
    monkeypatch.setenv("BATTLETABLE_COMPILING", str(compiled))
    async with WorkerPool(1, WorkerOptions(stateless=stateless)) as pool:
        assert await pool.run(package_folder) == package_folder()
        shutil.copytree(package_folder(), compiled)
        assert await pool.run(package_folder) == (compiled if stateless else package_folder())
        assert await pool.run(os.getpid) == await pool.run(os.getpid)


async def test_a_worker_that_ends_is_replaced(pool):
    with pytest.raises(WorkerError, match="ended before it answered"):
        await pool.run(signal.raise_signal, signal.SIGTERM)
    assert await pool.run(abs, -3) == 3


async def test_a_worker_that_did_not_start_is_tried_again(pool, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(tmp_path / "missing"))
        with pytest.raises(WorkerError, match="did not start"):
            await pool.run(abs, -3)
    assert await pool.run(abs, -3) == 3


async def test_a_call_that_is_stuck_is_ended():
    async with WorkerPool(1, WorkerOptions(time_limit=0.01)) as pool:
        await pool.start()
        [process] = pool.processes
        with pytest.raises(WorkerError, match="took too long"):
            await pool.run(time.sleep, 3600)
        assert not psutil.pid_exists(process.pid)


async def test_a_call_that_stops_computing_is_ended_but_not_one_that_only_takes_long():
    spin = "import time\nend = time.monotonic() + 3.5\nwhile time.monotonic() < end: pass"
    async with WorkerPool(1, WorkerOptions(stall_limit=2)) as pool:
        await pool.run(exec, spin)
        with pytest.raises(WorkerError, match="took too long"):
            await pool.run(time.sleep, 3600)


async def test_the_answer_to_a_call_that_was_given_up_goes_to_nobody_else(pool):
    given_up = asyncio.create_task(pool.run(abs, -2))
    await asyncio.sleep(0)
    given_up.cancel()
    assert [await pool.run(abs, -n) for n in (3, 4, 5)] == [3, 4, 5]


async def test_the_lowest_priority_gets_the_next_worker(pool):
    order = []

    async def wait_for_worker(priority):
        async with pool.reserve(priority):
            order.append(priority)

    async with pool.reserve():
        waiting = [asyncio.create_task(wait_for_worker(priority)) for priority in (9, 1, 5, 3)]
        await asyncio.sleep(0)
        waiting.pop().cancel()
        assert pool.waiting == 3
    await asyncio.gather(*waiting)
    assert order == [1, 5, 9]


async def test_closing_ends_a_call_that_runs_and_one_that_waits(pool):
    process = await pool.run(os.getpid)
    calls = [asyncio.create_task(pool.run(time.sleep, 3600)) for _ in range(2)]
    await asyncio.sleep(0)
    await pool.close()
    assert not psutil.pid_exists(process)
    await asyncio.wait(calls)
    assert all(call.cancelled() for call in calls)
    with pytest.raises(WorkerError, match="have been stopped"):
        await pool.run(abs, -1)


async def test_closing_lets_an_idle_worker_write_out_its_files(pool, tmp_path):
    notes = tmp_path / "notes"
    await pool.run(exec, f"import sys; sys.notes = open({str(notes)!r}, 'w'); sys.notes.write('a')")
    await pool.close()
    assert notes.read_text() == "a"


async def test_a_busy_worker_ends_by_itself_when_its_parent_is_gone(pool, tmp_path):
    began = tmp_path / "began"
    code = f"import time; open({str(began)!r}, 'w').close(); time.sleep(3600)"
    call = asyncio.create_task(pool.run(exec, code))
    await until(began.exists)
    pool.processes[0].stdin.close()
    with pytest.raises(WorkerError, match="ended"):
        await call


def test_a_worker_whose_parent_ends_at_once_leaves_quietly():
    command = [sys.executable, "-m", "battletable_ai.worker_process"]
    done = subprocess.run(command, input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
