"""Takes a picture of the page on a phone, in Chromium, for the README."""

import base64
import json
import shutil
from collections.abc import Callable
from contextlib import aclosing

from playwright.async_api import async_playwright

from battletable.invitation import page_url, table_url
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.update_pb2 import Update
from battletable_ai import choose
from battletable_cli.processes.launcher import ProcessLauncher
from battletable_client.address import parse_address
from battletable_client.connection import connect
from battletable_client.table_client import SeatClient
from battletable_games.messages import read_decision
from battletable_games.registry import find_game

_CASE = "display: block; border: 10px solid #0b0b0c; border-radius: 30px; width: 360px"


async def phone_picture(
    request: CreateTableRequest, is_the_moment: Callable[[object, int], bool]
) -> bytes:
    """Plays up to the view and move that `is_the_moment` accepts, and picks a move on the page."""
    launcher, game = ProcessLauncher(discovery=False, host="127.0.0.1"), find_game(request.game)
    try:
        address = (await launcher.start_hosting("Den", 0, None)).address
        async with await connect([parse_address(address)]) as link:
            seat = SeatClient(link, (await link.create_table(request)).table.id, name="Ann")
            async with aclosing(seat.follow()) as all_news:
                async for news in all_news:
                    if not (isinstance(news, Update) and news.HasField("prompt")):
                        continue
                    decision = read_decision(game, seat.whole_update())
                    move = choose("greedy", decision, request.seed)
                    if is_the_moment(decision.view, move):
                        break
                    await seat.answer(news.prompt, decision.moves.index(move) + 1)
            url = table_url(page_url("127.0.0.1", link.server.web_port), seat.table.id)
            return await _photograph(url, [[seat.table.id, {"token": seat.token}]])
    finally:
        await launcher.stop()


async def _photograph(url: str, saved_seats: object) -> bytes:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(
            viewport={"width": 360, "height": 740},
            device_scale_factor=1.5,
            has_touch=True,
            color_scheme="dark",
            bypass_csp=True,
        )
        stored = json.dumps(json.dumps(saved_seats))
        await page.add_init_script(f"localStorage['battletable.seats'] = {stored}")
        await page.goto(url)
        # A Linux desktop's own font is far wider than any phone's.
        await page.add_style_tag(content="html { font-family: Roboto, Arial, sans-serif }")
        await page.locator(".choice").first.tap()
        await page.locator("[data-control=confirm]").wait_for()
        screen = base64.b64encode(await page.screenshot(animations="disabled")).decode()
        case = await browser.new_page(device_scale_factor=1.5)
        await case.set_content(f'<img style="{_CASE}" src="data:image/png;base64,{screen}">')
        return await case.locator("img").screenshot(omit_background=True)
