import asyncio

from battletable_cli.processes.child import start_child, stop_child
from tests.support.commands import PATIENCE

STARTS_A_READER = """
import asyncio, subprocess, sys
from battletable_cli.processes.child import run_as_child

async def work(settings):
    reader = [sys.executable, "-c", "import sys; print(repr(sys.stdin.read()))"]
    subprocess.run(reader)
    await asyncio.Event().wait()

run_as_child(work)
"""


async def test_a_childs_own_children_do_not_inherit_the_parents_pipe(tmp_path, monkeypatch):
    (tmp_path / "starts_a_reader.py").write_text(STARTS_A_READER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    child = await start_child("starts_a_reader", {}, stdout=asyncio.subprocess.PIPE)
    try:
        line = await asyncio.wait_for(child.stdout.readline(), PATIENCE)
    finally:
        await stop_child(child)
    assert line.strip() == b"''"
    assert child.returncode == 0
