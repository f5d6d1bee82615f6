import threading
import time

from battletable_ai.arena.entrants import parse_bot


def test_a_budget_in_time_does_not_count_other_threads():
    def work():
        while time.thread_time() < 0.2:
            pass

    spent = parse_bot("hard:200ms").budget(None).start()
    other = threading.Thread(target=work)
    other.start()
    other.join()
    assert spent() < 0.5
