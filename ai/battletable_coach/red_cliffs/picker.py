"""What each tap does at Red Cliffs, and what the board then shows."""

from collections.abc import Iterator, Sequence

from battletable.v1 import coach_service_pb2 as pb
from battletable_coach.errors import PickError
from battletable_coach.picker import BACK, Picker, unknown_spot
from battletable_coach.prose_message import ProseWriter
from battletable_coach.red_cliffs import objections, previews
from battletable_coach.red_cliffs.draft import Awaiting, CliffsDraft
from battletable_coach.red_cliffs.prompts import prompt_for
from battletable_coach.red_cliffs.recap import headline, just_drawn, recap
from battletable_coach.red_cliffs.spots import CliffsScene, Spot, hand_spots, holds
from battletable_coach.red_cliffs.worth import gain, score_outlook, side_worth
from battletable_games.prose import Prose, Tone, Toned, marked
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.notation import PILE_LETTERS, format_card, parse_card
from battletable_games.red_cliffs.words.cards import named
from battletable_games.red_cliffs.words.explanations import about_all_piles, about_scoring

_CONTROLS = {
    "discard": "Discard",
    "play zero": "Play Zero",
    "end turn": "End turn",
    "peng": "Peng",
    "decline": "Pass",
    "pile B": "pile B",
    "pile C": "pile C",
    "piles": "a pile",
    "best set": "The first set in the list",
    "fitting mark": "+",
    "shortcuts to the straight": "",
    "how to discard": "tap it, then pile B or C, then Confirm",
    "how to choose a pile": "Tap pile B or C, then Confirm,",
    "how to preview": "Look under",
    "how to read a Command card": "Tap a seat to read its card",
    "how to explain": "A long press explains any card",
}
#: Where `prompts` has words that suit only keys.
_INSTRUCTIONS = {
    Awaiting.KEEP: "Choose the card that you keep to score, and press <confirm>.",
    Awaiting.PLACE: "Discard the rest of your set: choose a pile, and press <confirm>.",
}
#: These have buttons of their own.
_CONTROL_OF_KIND = {
    moves.PLAY_ZERO: "play zero",
    moves.END_TURN: "end turn",
    moves.NO_PENG: "decline",
    moves.NO_BEAUTY: "decline",
}
_PILES = {f"pile:{letter}": pile for pile, letter in enumerate(PILE_LETTERS)}
_RECAP_LINES = 6


class CliffsPicker(Picker[RedCliffsView]):
    write = ProseWriter(_CONTROLS)

    def __init__(self, scene: CliffsScene) -> None:
        super().__init__(scene)
        self.draft = CliffsDraft(scene)
        self._pointed_at: int | None = None
        self._hand = {_name(spot): spot for spot in hand_spots(self.view.hand)}
        self._seats = {f"seat:{seat}": seat for seat in range(self.view.seats)}

    def pick(self, name: str) -> Prose:
        draft = self.draft
        if name in self.options:
            self.point_along([self.options[name]])
        elif name == BACK:
            draft.clear()
            self._pointed_at = None
        elif name == "discard":
            self._begin_discard()
        elif name in self._hand and draft.takes_cards:
            return self._pick_card(self._hand[name])
        elif name in _PILES:
            return self._pick_pile(_PILES[name])
        elif matching := [move for move in self._listed() if self._spot_of(move) == name]:
            self.point_along(matching)
        else:
            self.explain(name)  # raises for a name that means nothing
            raise PickError(("That cannot be picked now. ", self._instruction()))
        return ""

    def point_along(self, series: Sequence[int]) -> None:
        picked, move = self.draft.picks, series[0]
        self.draft.select(move)
        if [spot.kind for spot in picked] == [spot.kind for spot in self.draft.picks]:
            self.draft.picks = picked  # of equal cards, the one that was touched
        self._pointed_at = move

    def picks(self) -> list[str]:
        # A Peng begins with its best set picked.
        names = [BACK] * self.draft.is_peng + [_name(spot) for spot in self.draft.picks]
        if self._pointed_at is not None:
            return [*names, f"option:{self.option_id(self._pointed_at)}"]
        return names + ["discard"] * (self.draft.awaiting is Awaiting.DISCARD)

    def show(self) -> pb.PreviewResponse:
        scene, listed = self.scene, self._listed()
        chosen, news = self._chosen(listed), headline(scene)
        keeping = self.draft.awaiting is Awaiting.KEEP
        choices = [
            self.choice(
                f"option:{self.option_id(move)}",
                previews.label_of(scene, move, keeping=keeping),
                previews.note_on(scene, move),
                move == chosen,
            )
            for move in listed
        ]
        remarks = filter(None, map(self.write, recap(scene, _RECAP_LINES)))
        return pb.PreviewResponse(
            instruction=self.write(self._instruction()),
            spots=[*self._card_spots(listed, chosen), *self._seat_spots(listed, chosen)],
            choices=choices,
            buttons=self._buttons(listed, chosen),
            report=pb.Report(title="Latest moves", remarks=remarks),
            headline=news and self.write((Toned(news.flag and f"{news.flag} "), news.line)),
        )

    def explain(self, name: str) -> tuple[str, Prose]:
        scene, (kind, _, rest) = self.scene, name.partition(":")
        if name in self.options:
            return "This move", previews.about_move(scene, self.options[name])
        if name in _PILES:
            return previews.explain_pile(scene, _PILES[name])
        if name in self._seats:
            return previews.explain_seat(scene, self._seats[name])
        if kind in ("hand", "card"):
            card = parse_card(rest.partition(":")[0])
            return previews.card_heading(card), previews.about_card(scene, card)
        if name == "piles":
            return "Piles", about_all_piles(self.view)
        if name in (f"side:{side}" for side in range(self.view.sides)):
            return "Scoring", about_scoring(self.view)
        raise unknown_spot(name)

    def _pick_card(self, spot: Spot) -> Prose:
        self.draft.pick(spot)
        self._pointed_at = None
        return self.draft.remark

    def _pick_pile(self, pile: int) -> Prose:
        """Its top card if that can join a set; or else the pile, as the place for a card."""
        draft, cards, listed = self.draft, self.view.piles[pile], self._listed()
        discards = [] if draft.hand_pick is None else self._discards()
        if draft.awaiting is Awaiting.PLACE:
            self.point_along([draft.onto(pile, self._chosen(listed) or listed[0])])
        elif discards and all(spot.pile != pile for spot in draft.joiners()):
            self.point_along([draft.onto(pile, discards[0])])
        elif draft.awaiting is Awaiting.SALVAGE:
            if not (taking := [move for move in listed if moves.pile_of(move) == pile]):
                raise PickError("Nothing can be taken from that pile.")
            self.point_along(taking)
        elif not draft.takes_cards:
            raise PickError(("That cannot be picked now. ", self._instruction()))
        elif not cards:
            raise PickError("That pile is empty.")
        else:
            return self._pick_card(Spot(pile, cards[-1]))
        return ""

    def _discards(self) -> list[int]:
        return self.draft.of_kind(moves.DISCARD, card=self.draft.hand_pick)

    def _begin_discard(self) -> None:
        if not self.draft.of_kind(moves.DISCARD):
            raise PickError(objections.to_discard(self.view))
        if self.draft.hand_pick is None:
            raise PickError("Pick the one card to discard first.")
        self.draft.begin_discard(self.draft.picks[0])
        self._pointed_at = None

    def _listed(self) -> list[int]:
        """The moves to choose among at this point, the best first."""
        draft = self.draft
        match draft.awaiting:
            case Awaiting.PICK:
                return draft.different_sets()
            case Awaiting.KEEP:
                return draft.sets()
            case Awaiting.DISCARD:
                return self._discards()
            case Awaiting.REDEPLOY:
                return draft.swaps()
        return [move for move in draft.offered if moves.kind_of(move) not in _CONTROL_OF_KIND]

    def _chosen(self, listed: list[int]) -> int | None:
        awaiting = self.draft.awaiting
        if self._pointed_at is not None or awaiting is Awaiting.PICK or not listed:
            return self._pointed_at
        return listed[0] if awaiting is Awaiting.KEEP or len(listed) == 1 else None

    def _instruction(self) -> Prose:
        awaiting = self.draft.awaiting
        if awaiting is Awaiting.DISCARD:
            card = named(self.draft.picks[0].card)
            return "Discard ", card, marked(": choose its pile, and press <confirm>.")
        if self.draft.offered == (moves.END_TURN,):
            return marked("Nothing more to do: press <end turn>.")
        if awaiting in _INSTRUCTIONS and not self.draft.is_peng:
            return marked(_INSTRUCTIONS[awaiting])
        return prompt_for(self.scene, self.draft)

    def _buttons(self, listed: list[int], chosen: int | None) -> Iterator[pb.Offer]:
        draft, prompt = self.draft, self.scene.prompt
        if prompt is None:
            return
        picking = draft.awaiting is Awaiting.PICK
        if draft.is_peng and listed:
            claim = chosen if chosen in listed else listed[0]
            button = self.button("peng", [claim], prompt.label(claim))
            button.label.spans[0].text += "!"
            yield button
        elif chosen in listed:
            yield self.button("confirm", [chosen], prompt.label(chosen))
        if picking and draft.hand_pick is not None and self._discards():
            yield self.button("discard")
        for move in draft.of_kind(*_CONTROL_OF_KIND):
            kind = moves.kind_of(move)
            if kind == moves.PLAY_ZERO:
                shown = picking and moves.card_of(move) == draft.hand_pick
            else:
                shown = kind != moves.END_TURN or picking
            if shown:
                note = previews.note_on(self.scene, move)
                yield self.button(_CONTROL_OF_KIND[kind], [move], note, move == chosen)
        if draft.picks:
            yield self.button(BACK)

    def _card_spots(self, listed: list[int], chosen: int | None) -> Iterator[pb.SpotState]:
        draft, view = self.draft, self.view
        joiners, drawn = draft.joiners(), just_drawn(self.scene)
        swapped = {moves.second_of(move) for move in draft.of_kind(moves.REDEPLOY)}
        tops = [Spot(pile, cards[-1] if cards else -1) for pile, cards in enumerate(view.piles)]
        placing = [move for move in listed if moves.kind_of(move) in (moves.DISCARD, moves.PLACE)]
        for spot in (*self._hand.values(), *tops):
            state = pb.SpotState(spot=_name(spot), picked=spot in draft.picks, fits=spot in joiners)
            if spot in joiners:
                best = next(move for move in listed if holds(move, [*draft.picks, spot]))
                state.points = gain(view, moves.kept_of(best))
            if spot.pile == FROM_HAND:
                state.badge = "new" if spot in drawn else ""
                state.fits |= not draft.picks and spot.card in swapped
                state.MergeFrom(
                    pb.SpotState(note=self.write(previews.card_in_brief(view, spot.card)))
                )
            elif onto := [move for move in placing if moves.pile_of(move) == spot.pile]:
                state.fits = True
                state.pending_card = format_card(moves.card_of(chosen)) if chosen in onto else ""
            yield state

    def _seat_spots(self, listed: list[int], chosen: int | None) -> Iterator[pb.SpotState]:
        """And the cards outside the hand that the listed moves are about."""
        view = self.view
        states = {
            name: pb.SpotState(spot=name, points=view.worth_of(seat))
            for name, seat in self._seats.items()
        }
        for move in listed:
            if name := self._spot_of(move):
                state = states.setdefault(name, pb.SpotState(spot=name))
                state.fits = True
                state.picked |= move == chosen
        yield from states.values()
        for side in range(view.sides):
            outlook = self.write(Toned(score_outlook(view, side), Tone.QUIET))
            yield pb.SpotState(spot=f"side:{side}", points=side_worth(view, side), note=outlook)

    def _spot_of(self, move: int) -> str:
        """The seat, or the card outside the hand, that picks a listed move; if there is one."""
        kind = moves.kind_of(move)
        if kind == moves.RAID:
            return f"seat:{moves.victim_of(move)}"
        about_a_card = kind in (moves.PLACE, moves.BEAUTY, moves.SALVAGE, moves.REDEPLOY)
        return f"card:{format_card(moves.card_of(move))}" if about_a_card else ""


def _name(spot: Spot) -> str:
    if spot.pile != FROM_HAND:
        return f"pile:{PILE_LETTERS[spot.pile]}"
    return f"hand:{format_card(spot.card)}" + (f":{spot.copy}" if spot.copy else "")


PICKER = CliffsPicker
