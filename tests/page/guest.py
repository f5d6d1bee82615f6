"""Somebody at the page, who uses only a finger or only the keyboard."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import expect

from battletable.v1.table_service_pb2 import JoinResponse
from battletable.v1.update_pb2 import Update
from battletable_games.registry import GAMES
from tests.page.browsers import lacking
from tests.page.taps import taps_for
from tests.tui.harness import PATIENCE
from tests.tui.serving import greedy_move

SMALL_PHONE, PHONE, DESKTOP = (360, 640), (390, 844), (1440, 900)
AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"
SETTLED = ".board[data-busy=false]"
SENDS = ".buttons [data-option]"
_MOST_TABS = 150
#: The browser's own reports of a refusal, a dropped connection, and a page without TLS.
_NO_FAULT = ("Failed to load resource", "WebSocket connection to", "Password fields present")

expect.set_options(timeout=PATIENCE * 1000)


class Guest:
    def __init__(self, page, way):
        self.page, self.way = page, way
        self.errors = []
        #: The newest update that the page was sent, with all the events so far.
        self.update = Update()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._note_message)
        page.on("websocket", self._listen)

    async def press(self, target):
        """`target` is a selector or a locator."""
        element = self.page.locator(target).first if isinstance(target, str) else target
        if self.way != "keyboard":
            return await (element.tap() if self.way == "touch" else element.click())
        await expect(element).to_be_enabled()
        key, is_link = await element.evaluate("e => [e.ariaKeyShortcuts, e.matches('a')]")
        if not key:
            await self._tab_to(element)
        return await self.page.keyboard.press(key or ("Enter" if is_link else "Space"))

    async def hold(self, selector):
        """Keeps a finger on it until a dialog opens."""
        box = await self.page.locator(selector).bounding_box()
        device = await self.page.context.new_cdp_session(self.page)
        finger = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}]
        await device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
        await self.wait_for("dialog")
        await device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def choose(self, *names):
        """Presses the buttons or links that say so, in turn; in the dialog, if one is open."""
        for name in names:
            top = self.page.locator("dialog, body:not(:has(dialog))")
            named = {"name": name, "exact": True}
            found = top.get_by_role("button", **named).or_(top.get_by_role("link", **named))
            await self.press(found.first)

    async def type(self, label, text):
        field = self.page.get_by_label(label, exact=True).locator("visible=true").last
        await (self._tab_to(field) if self.way == "keyboard" else self.press(field))
        await self.page.keyboard.press("ControlOrMeta+a")
        await self.page.keyboard.type(text)

    async def sees(self, text):
        await expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    async def has(self, selector):
        return await self.page.locator(selector).count() > 0

    async def wait_for(self, selector):
        await self.page.locator(selector).first.wait_for()

    async def sit(self, server, table_id, name="Ann"):
        await self.page.goto(f"{server.url}#/table/{table_id}")
        await self.type("Your name", name)
        await self.choose("Sit down")

    async def next_prompt(self, answered=None):
        """The prompt's key, once it is on the board; or None at the game's end."""
        asked = f'{SETTLED}[data-prompt]:not([data-prompt="{answered}"])'
        await self.wait_for(f"{asked}, .board:has(.result) a")
        return await self.page.locator(".board").get_attribute("data-prompt")

    async def pick(self, option):
        """Makes the picks for one of the prompt's options, and gives the button that sends it."""
        while await self.has("[data-control=back]"):
            await self.tap("[data-control=back]")
        for selector in taps_for(option):
            if not await self.has(f"{selector}.picked"):
                await self.tap(selector)
        # A deployment is sent whole.
        while not await self.has(SENDS) and await self.has(".hand .fits"):
            await self.tap(".hand .fits")
        return f'.buttons [data-option="{option.id}"]'

    async def tap(self, selector):
        await self.press(selector)
        await self.wait_for(SETTLED)

    async def send(self, button):
        await self.wait_for(f"{SETTLED}[data-sudden=false]")
        await self.press(button)

    def good_option(self):
        game = GAMES["red-cliffs" if self.update.HasField("red_cliffs") else "battle-of"]
        move = greedy_move(game, self.update)
        return next(each for each in self.update.prompt.options if game.read_move(each) == move)

    async def play(self, until=lambda update: False):
        """Plays well, to the end or to such a prompt. Gives the kinds of move that it made."""
        key, kinds = None, set()
        while (key := await self.next_prompt(key)) and not until(self.update):
            option = self.good_option()
            kinds.add(getattr(option, option.WhichOneof("move")).WhichOneof("kind"))
            await self.send(await self.pick(option))
        return kinds

    async def play_by_sight(self):
        """Plays to the end by what the board invites, with no look at the server's messages."""
        key, picks = None, (".choice", "[data-control=discard]", ".hand .fits", ".fits", ".held")
        while key := await self.next_prompt(key):
            while not await self.has(SENDS):
                await self.tap(await anext(each for each in picks if await self.has(each)))
            await self.send(SENDS)

    async def faults_of_layout(self):
        """What does not fit, and what axe finds serious."""
        if not AXE.exists():
            lacking("axe-core, which `make page` installs with Node")
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        return await self.page.evaluate(
            """async () => {
                const moving = document.getAnimations().filter((each) =>
                    each.effect.getComputedTiming().endTime < 1000);
                await Promise.allSettled(moving.map((each) => each.finished));
                const frames = "html, .content, .field-of-play, .hand, .controls, .buttons, dialog";
                const wide = [...document.querySelectorAll(frames)]
                    .filter((each) => each.scrollWidth > each.clientWidth)
                    .map((each) => `too wide: ${each.className || each.tagName}`);
                const field = document.querySelector(".field-of-play");
                if (field?.scrollHeight > field?.clientHeight) wide.push("too tall: the board");
                const { violations } = await axe.run({ resultTypes: ["violations"] });
                return wide.concat(violations
                    .filter(({ impact }) => ["serious", "critical"].includes(impact))
                    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`));
            }"""
        )

    async def _tab_to(self, element):
        handle = await element.element_handle()
        where = """element => element === document.activeElement ? ""
            : element.compareDocumentPosition(document.activeElement) & 4 ? "Shift+Tab" : "Tab"
        """
        for _ in range(_MOST_TABS):
            if not (key := await handle.evaluate(where)):
                return
            await self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {element}")

    def _note_message(self, message):
        if message.type == "error" and not any(each in message.text for each in _NO_FAULT):
            self.errors.append(message.text)

    def _listen(self, socket):
        if socket.url.endswith("/Join"):
            socket.on("framereceived", self._note_frame)

    def _note_frame(self, frame):
        if isinstance(frame, bytes) and (sent := JoinResponse.FromString(frame)).HasField("update"):
            update = sent.update
            afresh = update.rewound or update.revision < self.update.revision
            events = [*(() if afresh else self.update.events), *update.events]
            table = update.table if update.HasField("table") else self.update.table
            update.ClearField("events")
            update.events.extend(events)
            update.table.CopyFrom(table)
            self.update = update


@asynccontextmanager
async def guest_of(browser, size=SMALL_PHONE, way="touch", **options):
    """A device of their own. It fails if the page logged an error."""
    touch = {"has_touch": True, "is_mobile": True} if way == "touch" else {}
    viewport = dict(zip(("width", "height"), size, strict=True))
    async with await browser.new_context(viewport=viewport, **touch, **options) as context:
        guest = Guest(await context.new_page(), way)
        try:
            yield guest
        except Exception as error:
            shown = await asyncio.wait_for(guest.page.locator("body").inner_text(), PATIENCE)
            error.add_note(f"The page's errors: {guest.errors}\nIt shows:\n{shown[:1500]}")
            raise
        assert not guest.errors
