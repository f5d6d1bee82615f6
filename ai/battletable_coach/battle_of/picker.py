"""What each tap does at The Battle Of…, and what the board then shows."""

from collections.abc import Iterator, Sequence

from battletable.v1 import coach_service_pb2 as pb
from battletable_coach.battle_of.drafts import ALTERNATIVES, draft_for
from battletable_coach.battle_of.drafts.attacking import Attacking
from battletable_coach.battle_of.drafts.filling import Filling
from battletable_coach.battle_of.drafts.powering import Powering
from battletable_coach.battle_of.drafts.routing import Routing
from battletable_coach.battle_of.drafts.royals import Returning
from battletable_coach.battle_of.recollection import lane_news, news_word, seen_in_hand
from battletable_coach.battle_of.report import BattleScene, report_on
from battletable_coach.battle_of.spots import ENEMY, HAND, OWN, Spot
from battletable_coach.battle_of.waiting import waiting_text
from battletable_coach.errors import PickError
from battletable_coach.picker import BACK, Picker, unknown_spot
from battletable_coach.prose_message import ProseWriter
from battletable_games.battle_of.engine.cards import NO_CARD, rank_of, set_of
from battletable_games.battle_of.engine.moves import (
    DONE,
    EXCHANGE,
    ROUT,
    SHOOT,
    TAKE_BACK,
    card_in,
    kind_of,
)
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.units import has_advantage, helping_royal, worth
from battletable_games.battle_of.engine.view import BattleView
from battletable_games.battle_of.notation import format_card, parse_card
from battletable_games.battle_of.words.cards import ROYAL_NAMES, named, unit_name
from battletable_games.battle_of.words.guide import about_card, about_gap
from battletable_games.phrases import counted
from battletable_games.prose import Prose, Tone, Toned, joined, marked

_CONTROLS = {
    "arrow": "Arrow",
    "jack": "Jack",
    "king": "King",
    "rout": "Rout",
    "done": "Done",
    "shortcut to lane 1": "",
    "shortcut to done": "",
    "how to aim": "Tap a target to aim at it",
    "how to explain": "a long press explains any card",
}
#: The buttons that turn to another draft, by their kind of move.
_KINDS = {"arrow": SHOOT, "jack": EXCHANGE, "rout": ROUT}


class BattlePicker(Picker[BattleView]):
    write = ProseWriter(_CONTROLS)

    def __init__(self, scene: BattleScene) -> None:
        super().__init__(scene)
        self._begin()
        cards = [*self.view.hand, *map(card_in, self.draft.offered(TAKE_BACK))]
        lanes = [Spot(row, lane) for row in (ENEMY, OWN) for lane in range(LANES)]
        self._spots = {_name(spot): spot for spot in (*lanes, *(Spot(HAND, c) for c in cards))}
        self._seats = {f"seat:{seat}": seat for seat in range(len(scene.seats))}

    def pick(self, name: str) -> Prose:
        draft = self.draft
        if name in self.options:
            self.point_along([self.options[name]])
        elif name in _KINDS:
            self._begin(None if name == self._turned_to else _KINDS[name])
        elif name == BACK:
            picked = list(draft.picked)
            draft.back()
            if picked == draft.picked:
                self._begin()
        elif name == "king":
            if not (isinstance(draft, Powering) and draft.can_turn_card):
                raise PickError("There is no choice of card to lay face up for a King.")
            draft.turn_card()
        elif spot := self._spots.get(name.replace("card:", "hand:")):
            if isinstance(draft, Routing):
                self._begin()
            self.draft.pick(spot)
            self._is_done = False
        else:
            self.explain(name)  # raises for a name that means nothing
            raise PickError(("That cannot be picked now. ", draft.prompt()))
        return ""

    def point_along(self, series: Sequence[int]) -> None:
        self._begin(kind_of(series[0]))
        self._is_done = kind_of(series[0]) == DONE
        if not self._is_done:
            self.draft.point_along(series)

    def picks(self) -> list[str]:
        draft = self.draft
        if self._is_done:
            return [f"option:{self.option_id(draft.skip())}"]
        spots = draft.picked
        if isinstance(draft, Filling):
            placed = draft.pending_units().items()
            spots = [each for lane, card in placed for each in (lane, Spot(HAND, card))]
            spots += [] if draft.next_gap is None else [Spot(OWN, draft.next_gap)]
        turns = draft.way if isinstance(draft, Powering) else 0
        return [*filter(None, [self._turned_to]), *map(_name, spots), *["king"] * turns]

    def show(self) -> pb.PreviewResponse:
        draft = self.draft
        # The cards that a Queen may return are no longer on the board.
        returnable = draft.fitting() if isinstance(draft, Returning) else []
        return pb.PreviewResponse(
            instruction=self.write(self._instruction()),
            spots=[*self._card_spots(), *self._seat_spots()],
            choices=[
                self.choice(_name(spot), ("Take back ", named(spot.at)), "", spot in draft.picked)
                for spot in reversed(returnable)
            ],
            buttons=self._buttons(),
            report=self._report(),
        )

    def explain(self, name: str) -> tuple[str, Prose]:
        scene, (kind, _, rest) = self.scene, name.partition(":")
        if scene.prompt and name in self.options:
            return "This move", f"{scene.prompt.label(self.options[name])}."
        if name in self._seats:
            seat = self._seats[name]
            army = self.view.armies[seat]
            held = (
                f"{counted(army.points, 'point')}, and {counted(army.hand_size, 'card')} in hand."
            )
            return scene.names[seat], joined("\n", [held, self._seen(seat)])
        if kind in ("hand", "card"):
            card, line = parse_card(rest), None
        elif name in self._spots:
            spot = self._spots[name]
            card, line = self._card_at(spot), self._line(spot.row)
            if card == NO_CARD:
                return f"Lane {spot.at + 1}", about_gap(self.view)
        else:
            raise unknown_spot(name)
        return unit_name(card), about_card(card, line, self.view.rules)

    def _begin(self, kind: int | None = None) -> None:
        self.draft = draft_for(self.scene, kind=kind)
        self._is_done = False

    @property
    def _turned_to(self) -> str:
        turned = (name for name, kind in _KINDS.items() if type(self.draft) is ALTERNATIVES[kind])
        return next(turned, "")

    def _instruction(self) -> Prose:
        if isinstance(self.draft, Filling) and self.draft.next_gap is None:
            return marked("Press <confirm>, or tap a placed card to take it back.")
        return self.draft.prompt() if self.scene.prompt else waiting_text(self.scene)

    def _buttons(self) -> Iterator[pb.Offer]:
        draft, prompt = self.draft, self.scene.prompt
        if prompt is None:
            return
        if plan := draft.plan():
            yield self.button("confirm", plan, draft.summary())
        if not self._turned_to:
            for move in draft.offered(DONE):
                control = "confirm" if len(prompt.moves) == 1 else "done"
                yield self.button(control, [move], prompt.label(move), self._is_done)
            yield from (self.button(name) for name, kind in _KINDS.items() if draft.offered(kind))
        if isinstance(draft, Powering) and draft.can_turn_card:
            yield self.button("king", note="Choose the card that lies face up")
        if self._turned_to or (draft.picked and not isinstance(draft, Returning)):
            yield self.button(BACK)

    def _seat_of(self, row: str) -> int:
        near = self.scene.seat or 0
        return 1 - near if row == ENEMY else near

    def _line(self, row: str) -> Sequence[int]:
        seat = self._seat_of(row)
        view = self.scene.open_views[seat] if self.scene.open_views else self.view
        return view.armies[seat].units

    def _card_at(self, spot: Spot) -> int:
        if spot.row == HAND:
            return spot.at
        return self.draft.pending_units().get(spot, self._line(spot.row)[spot.at])

    def _card_spots(self) -> Iterator[pb.SpotState]:
        draft, fitting = self.draft, self.draft.fitting()
        pending, news = draft.pending_units(), lane_news(self.scene.all_events)
        for name, spot in self._spots.items():
            card, note, royal = self._card_at(spot), None, NO_CARD
            if spot.row != HAND and card != NO_CARD:
                event = news.get((self._seat_of(spot.row), spot.at))
                word = news_word(event) if event else ""
                note = self.write(self._standing(spot) or Toned(word, Tone.QUIET))
                royal = helping_royal(card, set_of(list(self._line(spot.row))))
            yield pb.SpotState(
                spot=name,
                picked=spot in draft.picked,
                fits=spot in fitting,
                pending_card=format_card(pending[spot]) if spot in pending else "",
                points=None if card == NO_CARD else worth(card, self.view.rules),
                badge="" if royal == NO_CARD else f"+{ROYAL_NAMES[rank_of(royal)][0]}",
                note=note,
            )

    def _standing(self, spot: Spot) -> Prose:
        """How the picked attacker would fare against this target."""
        draft = self.draft
        if not (isinstance(draft, Attacking) and draft.picked and spot in draft.fitting()):
            return ""
        unit, target = self._card_at(draft.picked[0]), self._card_at(spot)
        if has_advantage(unit, target):
            return Toned("outmatched", Tone.GOOD)
        if has_advantage(target, unit):
            return Toned("advantage", Tone.BAD)
        return Toned("even", Tone.QUIET)

    def _seat_spots(self) -> Iterator[pb.SpotState]:
        for name, seat in self._seats.items():
            if note := self.write(self._seen(seat)):
                yield pb.SpotState(spot=name, note=note)

    def _seen(self, seat: int) -> Prose:
        cards = [] if seat == self.scene.seat else seen_in_hand(self.scene.all_events, seat)
        return ("Seen in hand: ", joined(" ", map(named, cards))) if cards else ""

    def _report(self) -> pb.Report:
        report = report_on(self.scene, self.draft, self.scene.all_events)
        sums = [
            pb.Report.Sum(
                seat=side.seat,
                heading=self.write(side.heading),
                cards=map(format_card, side.cards),
                face_down=side.face_down,
                to_come=side.to_come,
                total=side.total,
                note=side.note,
            )
            for side in report.sums
        ]
        remarks = filter(None, map(self.write, report.remarks))
        return pb.Report(title=report.title, sums=sums, remarks=remarks)


def _name(spot: Spot) -> str:
    return f"{spot.row}:{format_card(spot.at) if spot.row == HAND else spot.at}"


PICKER = BattlePicker
