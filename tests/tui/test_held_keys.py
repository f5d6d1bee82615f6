from battletable_tui.held_keys import HeldKeys, KeyHandling


def after_a_prompt(key="enter"):
    keys = HeldKeys()
    assert keys.judge(key, 10.0) is KeyHandling.PASS
    keys.prompt_appeared()
    return keys


def test_the_first_repeat_waits_and_the_rest_are_dropped():
    keys = after_a_prompt()
    assert keys.judge("enter", 10.5) is KeyHandling.WAIT
    assert {keys.judge("enter", 10.5 + 0.03 * n) for n in range(1, 200)} == {KeyHandling.DROP}


def test_a_key_pressed_again_after_a_pause_passes():
    assert after_a_prompt().judge("enter", 11.0) is KeyHandling.PASS


def test_another_key_passes_and_may_repeat():
    keys = after_a_prompt()
    assert [keys.judge("space", 10.01), keys.judge("space", 10.04)] == [KeyHandling.PASS] * 2


def test_a_held_arrow_goes_on_moving():
    assert after_a_prompt("left").judge("left", 10.03) is KeyHandling.PASS
