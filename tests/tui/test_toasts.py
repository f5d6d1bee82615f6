import time

from textual.widgets._toast import Toast

from tests.tui.harness import at_home, until


async def test_a_toast_that_expires_while_it_is_built_goes_and_freezes_nothing(monkeypatch):
    build, built = Toast.__init__, []

    def build_late(toast, notification):
        time.sleep(notification.timeout)
        build(toast, notification)
        assert toast._timeout > 0  # or the test would hang
        built.append(toast)

    monkeypatch.setattr(Toast, "__init__", build_late)
    async with at_home() as pilot:
        pilot.app.notify("Soon gone", timeout=1.5)
        await until(pilot, lambda: built)
        await until(pilot, lambda: not pilot.app.screen.query(Toast))
