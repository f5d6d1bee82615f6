"""The buttons under the hand: what can be done at this step of a draft."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from textual.content import Content

from battletable_coach.red_cliffs.draft import Awaiting, CliffsDraft
from battletable_coach.red_cliffs.previews import note_on
from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_coach.red_cliffs.worth import completes_a_set, gain
from battletable_games.phrases import counted
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import action_line, action_name, face_name
from battletable_tui.look.canvas import Target
from battletable_tui.look.painter import points
from battletable_tui.look.text import clip, fit
from battletable_tui.red_cliffs.faces import word, words
from battletable_tui.red_cliffs.painting import paint


@dataclass(frozen=True)
class Offer:
    #: `("move", m)` sends a move, `("set", m)` picks its cards, `("do", action)` is a key's.
    target: Target
    label: str | Content
    key: str = ""
    #: Shown beside it in a column, and otherwise while the cursor is on it.
    note: str | Content = ""


@dataclass(frozen=True)
class Offers:
    heading: str | Content = ""
    choices: Sequence[Offer] = ()
    #: They keep their place at the right, however many choices there are.
    commands: Sequence[Offer] = ()
    #: The choices are a column.
    upright: bool = False

    @property
    def targets(self) -> list[Target]:
        return [offer.target for offer in (*self.choices, *self.commands)]

    def with_key(self, key: str) -> Offer | None:
        return next((o for o in (*self.choices, *self.commands) if o.key == key), None)


#: Before a card is picked, a long list of sets would only be in the way.
_SUGGESTED = 3
#: Pile A has none: `a` looks through the piles.
_PILE_KEYS = {PILE_B: "b", PILE_C: "c"}

_BACK = Offer(("do", "back"), "Back", "esc")
_PENG = Offer(("do", "peng"), "Peng!", "p")
_NO_PENG = Offer(("move", moves.NO_PENG), "No Peng", "n")


def offers_for(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    return _BY_AWAITED[draft.awaiting](scene, draft)


def _pick(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    view, card = draft.view, draft.hand_pick
    sets = [_set_offer(view, move) for move in draft.different_sets()]
    if sets and not draft.is_peng:
        sets[0] = replace(sets[0], key="m")
    if draft.is_peng:
        return Offers(f"{counted(len(sets), 'way')} to Peng:", sets, [_PENG, _NO_PENG])
    commands = []
    if draft.of_kind(moves.DISCARD):
        commands.append(Offer(("do", "discard"), "Discard", "d"))
    playable = draft.of_kind(moves.PLAY_ZERO, card=card) if card is not None else []
    if playable and card is not None:
        label = f"Play {action_name(view.rules.action_of(card))}"
        commands.append(Offer(("move", playable[0]), label, "z", action_line(card, view.rules)))
    elif draft.of_kind(moves.PLAY_ZERO):
        commands.append(Offer(("do", "zero"), "Play a Zero", "z"))
    if moves.END_TURN in draft.offered:
        commands.append(Offer(("move", moves.END_TURN), "End turn", "e"))
    picked = words(spot.card for spot in draft.picks)
    if not draft.picks:
        few = ", such as" if len(sets) > _SUGGESTED else ""
        heading = Content(f"You can make {counted(len(sets), 'set')}{few}:" if sets else "")
        sets = sets[:_SUGGESTED]
    elif playable and card is not None:
        heading = Content(action_line(card, view.rules))
    elif sets:
        heading = picked + f" can join {counted(len(sets), 'set')}:"
    else:
        heading = picked + " joins no set now."
    if draft.remark:
        heading = paint(draft.remark).stylize("$warning")
    discards = _discard_offers(scene, draft, noted=False) if card is not None else []
    return Offers(heading, sets or discards, commands)


def _set_offer(view: RedCliffsView, move: int) -> Offer:
    pile = moves.pile_of(move)
    source = "" if pile == FROM_HAND else f" on {PILE_LETTERS[pile]}"
    best = points(gain(view, moves.kept_of(move)))
    label = Content.assemble(words(moves.cards_of(move)), (source, "$muted"), " ", best)
    return Offer(("set", move), label)


def _keep(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    view, keeps = draft.view, []
    for move in draft.sets():
        card = moves.kept_of(move)
        label = Content.assemble("Keep ", fit(word(card), 4), points(gain(view, card)))
        keeps.append(Offer(("move", move), label, note=paint(note_on(scene, move))))
    return Offers("", keeps, [_PENG, _NO_PENG, _BACK] if draft.is_peng else [_BACK], upright=True)


def _discard(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    return Offers("", _discard_offers(scene, draft, noted=True), [_BACK], upright=True)


def _discard_offers(scene: CliffsScene, draft: CliffsDraft, *, noted: bool) -> list[Offer]:
    return [
        Offer(
            ("move", move),
            Content.assemble("Discard ", _onto(move)),
            _PILE_KEYS.get(moves.pile_of(move), ""),
            paint(note_on(scene, move)) if noted else "",
        )
        for move in draft.of_kind(moves.DISCARD, card=draft.hand_pick)
    ]


def _place(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    choices = [
        Offer(("move", move), _onto(move), str(number), paint(note_on(scene, move)))
        for number, move in enumerate(draft.offered, 1)
    ]
    return Offers("", choices)


def _onto(move: int) -> Content:
    return word(moves.card_of(move)) + f" to {PILE_LETTERS[moves.pile_of(move)]}"


def _beauty(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    rules, actions = draft.view.rules, []
    for number, move in enumerate(draft.of_kind(moves.BEAUTY), 1):
        card = moves.card_of(move)
        label = f"{face_name(card)}: {action_name(rules.action_of(card))}"
        actions.append(Offer(("move", move), label, str(number), paint(note_on(scene, move))))
    heading = "" if actions else "Her action has nothing to act on."
    return Offers(heading, actions, [Offer(("move", moves.NO_BEAUTY), "No action", "n")])


def _raid(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    victims = []
    for number, move in enumerate(draft.offered, 1):
        name, note = scene.names[moves.victim_of(move)], paint(note_on(scene, move))
        victims.append(Offer(("move", move), clip(name, 12), str(number), note))
    return Offers("", victims)


def _salvage(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    cards = []
    for move in draft.offered:
        card, pile = moves.card_of(move), PILE_LETTERS[moves.pile_of(move)]
        fits = completes_a_set(draft.view, card)
        label = Content.assemble(
            ("+" * fits, "bold $success"), word(card), (f" in {pile}", "$muted")
        )
        cards.append(Offer(("move", move), label, note=paint(note_on(scene, move))))
    return Offers("", cards)


def _redeploy(scene: CliffsScene, draft: CliffsDraft) -> Offers:
    view, swaps = draft.view, []
    for move in draft.swaps():
        old, new = moves.card_of(move), moves.second_of(move)
        label = Content.assemble(word(new), " for ", word(old), " ", points(gain(view, new, old)))
        swaps.append(Offer(("move", move), label, note=paint(note_on(scene, move))))
    return Offers("", swaps, [_BACK] if draft.picks else [])


_BY_AWAITED: dict[Awaiting, Callable[[CliffsScene, CliffsDraft], Offers]] = {
    Awaiting.NOTHING: lambda scene, draft: Offers(),
    Awaiting.PICK: _pick,
    Awaiting.KEEP: _keep,
    Awaiting.DISCARD: _discard,
    Awaiting.PLACE: _place,
    Awaiting.BEAUTY: _beauty,
    Awaiting.RAID: _raid,
    Awaiting.SALVAGE: _salvage,
    Awaiting.REDEPLOY: _redeploy,
}
