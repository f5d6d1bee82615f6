from battletable_games.prose import CardName, ControlName, Toned, joined, marked


def test_marks_become_parts_and_emphasis_may_hold_others():
    assert marked("Keep [B7]: press *<confirm>*.") == (
        "Keep ",
        CardName("B7"),
        ": press ",
        Toned(("", ControlName("confirm"), "")),
        ".",
    )


def test_joining_leaves_out_what_is_empty():
    assert joined(", ", ["a", "", (), CardName("B7")]) == ("a", ", ", CardName("B7"))
    assert not joined(", ", [""])
