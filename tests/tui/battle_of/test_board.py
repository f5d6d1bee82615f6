"""What the board shows and sends as a player picks."""

from dataclasses import replace

import pytest

from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.battle_of.notation import format_move, parse_card
from battletable_games.battle_of.position import dealt
from battletable_games.state import SPECTATOR
from battletable_tui.battle_of import board as board_module
from tests.support.battle_of_scenes import battle_after, scene_after
from tests.support.names import HOSTILE
from tests.tui.harness import (
    LARGE,
    SMALL,
    LocalGame,
    Still,
    at_table,
    click,
    press,
    screen_text,
    settle,
    until,
    until_shown,
)

ATTACKED = {"active_seat": 1}
FOUGHT = ("attack 1 2", "power 5D", "power 8H", "commit", "power 10S")


def local_game(*moves, **setting):
    return LocalGame(BATTLE_OF, state=battle_after(*moves, **setting)[0])


async def sent(pilot, source, count):
    await until(pilot, lambda: len(source.moves) >= count)
    return [format_move(move) for move in source.moves]


async def test_a_deployment_is_rearranged_freely_and_sent_by_one_enter():
    game = LocalGame(BATTLE_OF, state=dealt(("2D 4H 5S 8C 9H 10S KD", "3C 4S 6D 7H 8S 9C QH")))
    async with at_table(game) as pilot:
        await press(pilot, "1", "2", "3", "4", "2", "7", "escape", "escape", "6", "5")
        assert not game.moves
        await press(pilot, "enter")
        assert await sent(pilot, game, 4) == [
            "deploy 1 2D",
            "deploy 2 10S",
            "deploy 3 5S",
            "deploy 4 9H",
        ]


async def test_enter_and_the_arrows_are_enough_and_enter_sends_only_what_was_shown_picked():
    source = Still(scene_after())
    async with at_table(source) as pilot:
        await press(pilot, "right", "enter")
        assert "Attack 7C with KD" in screen_text(pilot.app)
        await press(pilot, "right", "right")
        assert not source.moves
        await press(pilot, "enter")
        assert await sent(pilot, source, 1) == ["attack 2 1"]


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("5", ["power 8H", "commit"]),
        ("4 5", ["power 5D", "power 8H", "commit"]),
        ("4 5 k", ["power 8H", "king 5D", "commit"]),
        ("4 5 6", ["power 8H", "power 10C", "king 5D"]),
        ("4 5 7", ["power 8H", "power QD", "king 5D"]),
        ("4 5 7 k", ["power 5D", "power 8H", "king QD"]),
    ],
)
async def test_combat_power_is_sent_in_an_order_that_the_rules_take(keys, moves):
    game = local_game("attack 1 2")
    async with at_table(game) as pilot:
        await press(pilot, *keys.split(), "enter")
        assert (await sent(pilot, game, len(moves))) == moves


async def test_the_rest_of_a_plan_is_dropped_if_its_first_move_was_not_made():
    source = Still(scene := scene_after("attack 1 2"))
    async with at_table(source) as pilot:
        await press(pilot, "4", "5", "enter")
        await sent(pilot, source, 1)
        source.push(again := replace(scene, prompt=replace(scene.prompt, id=2)))
        await until(pilot, lambda: pilot.app.screen.board.scene is again)
        assert await sent(pilot, source, 1) == ["power 5D"]


async def test_the_sum_follows_the_picks():
    async with at_table(Still(scene_after("attack 1 2"))) as pilot:
        for key, words in [
            ("1", ["9D + AS", "= 10", "They need 11 to win"]),
            ("5", ["9D + AS + 8H", "= 18", "You cannot lose"]),
            ("escape", ["= 10"]),
            ("escape", ["9D + ? + ? + ?", "= 10 to 37", "advantage, King helps"]),
        ]:
            await press(pilot, key)
            assert all(word in screen_text(pilot.app) for word in words), screen_text(pilot.app)


@pytest.mark.parametrize(
    ("moves", "setting", "keys", "why"),
    [
        ((), {}, "3 1", "Out of reach: Infantry attack only straight ahead"),
        ((), {}, "down space", "Cards are laid once the attack is declared"),
        ((), {}, "7", "Nothing has the number 7"),
        ((), {}, "r", "Only a unit that is attacked can Rout"),
        ((), {}, "d", "You cannot skip this"),
        ((), {}, "a 3", "Your Archers are below QS: you must leave Spears worth 7+"),
        ((), {"lines": ("9D KD 6C -", "5S 7C QS 2D")}, "a", "An arrow needs Archers"),
        ((), {"lines": ("9D KD 6C 4H", "5S 7C - 2D")}, "3", "Infantry 6C has no enemy in reach"),
        (("shoot 1 3S",), {}, "a", "You have shot this turn's arrow"),
        (("attack 1 2",), {}, "1 2 3", "Your King's extra card must be Cavalry"),
        (("attack 1 2",), {}, "1 2 4 7", "3 cards are the most"),
        (("attack 1 2",), {}, "j", "No Jack helps your Cavalry 9D"),
        (("attack 1 1", "power 8C", "commit"), ATTACKED, "r", "Your Cavalry cannot Rout"),
        ((*FOUGHT, "regroup 1"), {}, "3", "You have regrouped, and Infantry 6C cannot Move"),
        ((*FOUGHT, "regroup 1"), {}, "1", "Pick the unit to Move first"),
    ],
)
async def test_an_illegal_pick_says_why(moves, setting, keys, why):
    source = Still(scene_after(*moves, **setting))
    async with at_table(source) as pilot:
        await press(pilot, *keys.split())
        assert why in screen_text(pilot.app)
        assert not source.moves


async def test_a_rout_takes_a_second_key_and_can_be_backed_out_of():
    source = Still(scene_after("attack 4 3", "power 8C", "power 4S", **ATTACKED))
    async with at_table(source) as pilot:
        await press(pilot, "r")
        assert "Rout: give up 6C" in screen_text(pilot.app)
        await press(pilot, "escape", "6", "enter")
        assert await sent(pilot, source, 1) == ["power 10C"]


async def test_the_reveal_the_point_and_the_damage_come_one_after_another(monkeypatch):
    monkeypatch.setattr(board_module, "POINT_SECONDS", 3600)
    source = Still(scene_after(*FOUGHT, through_pauses=False))
    async with at_table(source) as pilot:
        pilot.app.animation_level = "full"
        assert "22 beats 17" in screen_text(pilot.app)
        source.push(scene_after(*FOUGHT))
        await until_shown(pilot, "You take 7C: +1")
        assert "falls to" not in screen_text(pilot.app)
        monkeypatch.setattr(board_module, "POINT_SECONDS", 0.01)
        source.push(scene_after(*FOUGHT))
        await until_shown(pilot, "Damage: 9D falls to 5D")
        assert "was 9D" in screen_text(pilot.app)


async def test_an_arrow_is_still_noted_when_the_unit_that_it_left_is_attacked():
    scene = scene_after("shoot 1 3S", "attack 1 1", "power 8H", "commit", viewer=1)
    async with at_table(Still(scene)) as pilot:
        assert "5S shot" in screen_text(pilot.app)


async def test_a_pick_that_would_do_damage_says_so():
    async with at_table(Still(scene_after("attack 1 2"))) as pilot:
        await press(pilot, "4")
        assert "5D may damage your 9D" in screen_text(pilot.app)
    rules = BattleRules(damage_from=DamageFrom.DISCARD)
    async with at_table(Still(scene_after("attack 1 2", rules=rules))) as pilot:
        await press(pilot, "4")
        assert "damage" not in screen_text(pilot.app)


async def test_ascii_mode_spells_out_the_enter_key():
    async with at_table(Still(scene_after()), ascii_only=True) as pilot:
        await press(pilot, "1")
        assert ">enter Attack 5S with 9D<" in screen_text(pilot.app)


async def test_sorting_and_resizing_keep_the_picks():
    source = Still(scene_after("attack 3 3"))
    async with at_table(source) as pilot:
        await press(pilot, "5", "s")
        assert "│5D      │ │QD     ★│ │2C " in screen_text(pilot.app)
        await pilot.resize_terminal(*LARGE)
        await settle(pilot)
        await press(pilot, "enter")
        assert await sent(pilot, source, 1) == ["power 8H"]


async def test_a_card_is_explained_by_the_tables_own_rules():
    rules = BattleRules(ace_worth=11, arrow_range=5, damage_from=DamageFrom.DISCARD)
    async with at_table(Still(scene_after(rules=rules)), LARGE) as pilot:
        await click(pilot, ("hand", parse_card("AS")), button=3)
        assert "Spears AS is worth 11" in screen_text(pilot.app)
        await press(pilot, "escape", "i")
        assert "The King KD helps it" in screen_text(pilot.app)
        await press(pilot, "escape", "left", "i")
        assert "5 less than" in str(pilot.app.screen.query_one("Static").content)


@pytest.mark.parametrize(("viewer", "open_hands"), [(0, False), (SPECTATOR, False), (0, True)])
async def test_the_enemys_cards_show_only_with_hands_open(viewer, open_hands):
    moves = ("attack 4 3", "power 8C", "power 4S")
    scene = scene_after(*moves, viewer=viewer, open_hands=open_hands, **ATTACKED)
    async with at_table(Still(scene)) as pilot:
        text = screen_text(pilot.app)
        assert ("2D + 4S + 8C" in text, "holds 3D 4C 10S" in text) == (open_hands, open_hands)
        assert ("10C" in text) == (viewer == 0)


async def test_cards_that_were_seen_to_enter_the_enemys_hand_are_listed():
    async with at_table(Still(scene_after("shoot 1 3S", viewer=1))) as pilot:
        assert "7 cards, seen: 5S" in screen_text(pilot.app)


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_names_stay_text_and_keep_the_layout(size):
    source = Still(scene_after(*FOUGHT, viewer=SPECTATOR))
    async with at_table(source, size) as pilot:
        board = pilot.app.screen.board
        for name in HOSTILE:
            source.push(scene := scene_after(*FOUGHT, viewer=SPECTATOR, names=(name, name)))
            await until(pilot, lambda scene=scene: board.scene is scene)
            canvas = board.drawn()
            assert not canvas.overflowed
            assert "\x1b" not in screen_text(pilot.app)
            assert f" {name.lstrip(chr(27))[:6]}" in screen_text(pilot.app)
