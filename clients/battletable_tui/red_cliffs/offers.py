"""The buttons under the hand: what can be done at this step of a choice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from textual.content import Content

from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_coach.red_cliffs.worth import completes_a_set, gain, gain_words, partners, prospect
from battletable_games.phrases import counted
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import action_name, face_name
from battletable_tui.look.canvas import Target
from battletable_tui.look.text import clip, fit, plain
from battletable_tui.red_cliffs.choice import Choice, Step
from battletable_tui.red_cliffs.explanations import action_line
from battletable_tui.red_cliffs.faces import points, word, words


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


def offers_for(scene: CliffsScene, choice: Choice) -> Offers:
    return _BY_STEP[choice.step](scene, choice)


def _pick(scene: CliffsScene, choice: Choice) -> Offers:
    view, card = choice.view, choice.hand_pick
    sets = [_set_offer(view, move) for move in choice.different_sets()]
    if sets and not choice.is_peng:
        sets[0] = replace(sets[0], key="m")
    if choice.is_peng:
        return Offers(f"{counted(len(sets), 'way')} to Peng:", sets, [_PENG, _NO_PENG])
    commands = []
    if choice.of_kind(moves.DISCARD):
        commands.append(Offer(("do", "discard"), "Discard", "d"))
    playable = choice.of_kind(moves.PLAY_ZERO, card=card) if card is not None else []
    if playable and card is not None:
        label = f"Play {action_name(view.rules.action_of(card))}"
        commands.append(Offer(("move", playable[0]), label, "z", action_line(card, view.rules)))
    elif choice.of_kind(moves.PLAY_ZERO):
        commands.append(Offer(("do", "zero"), "Play a Zero", "z"))
    if moves.END_TURN in choice.offered:
        commands.append(Offer(("move", moves.END_TURN), "End turn", "e"))
    picked = words(spot.card for spot in choice.picks)
    if not choice.picks:
        few = ", such as" if len(sets) > _SUGGESTED else ""
        heading = Content(f"You can make {counted(len(sets), 'set')}{few}:" if sets else "")
        sets = sets[:_SUGGESTED]
    elif playable and card is not None:
        heading = Content(action_line(card, view.rules))
    elif sets:
        heading = picked + f" can join {counted(len(sets), 'set')}:"
    else:
        heading = picked + " joins no set now."
    if choice.remark:
        heading = plain(choice.remark, "$warning")
    discards = _discard_offers(choice, noted=False) if card is not None else []
    return Offers(heading, sets or discards, commands)


def _set_offer(view: RedCliffsView, move: int) -> Offer:
    pile = moves.pile_of(move)
    source = "" if pile == FROM_HAND else f" on {PILE_LETTERS[pile]}"
    best = points(gain(view, moves.kept_of(move)))
    label = Content.assemble(words(moves.cards_of(move)), (source, "$muted"), " ", best)
    return Offer(("set", move), label)


def _keep(scene: CliffsScene, choice: Choice) -> Offers:
    view, keeps = choice.view, []
    for move in choice.sets():
        card = moves.kept_of(move)
        label = Content.assemble("Keep ", fit(word(card), 4), points(gain(view, card)))
        keeps.append(Offer(("move", move), label, note=_keep_note(view, move)))
    return Offers("", keeps, [_PENG, _NO_PENG, _BACK] if choice.is_peng else [_BACK], upright=True)


def _keep_note(view: RedCliffsView, move: int) -> str | Content:
    card = moves.kept_of(move)
    if note := gain_words(view, card) or prospect(view, card):
        return note
    if len(view.score_cards[view.seat]) + 1 < MOST_SCORE_CARDS and (alike := partners(view, move)):
        return Content.assemble("goes with ", words(alike[:4]), " in your hand")
    return "adds no points by itself"


def _discard(scene: CliffsScene, choice: Choice) -> Offers:
    return Offers("", _discard_offers(choice, noted=True), [_BACK], upright=True)


def _discard_offers(choice: Choice, *, noted: bool) -> list[Offer]:
    return [
        Offer(
            ("move", move),
            Content.assemble("Discard ", _onto(move)),
            _PILE_KEYS.get(moves.pile_of(move), ""),
            _covering(choice.view, move) if noted else "",
        )
        for move in choice.of_kind(moves.DISCARD, card=choice.hand_pick)
    ]


def _place(scene: CliffsScene, choice: Choice) -> Offers:
    choices = [
        Offer(("move", move), _onto(move), str(number), _covering(choice.view, move))
        for number, move in enumerate(choice.offered, 1)
    ]
    return Offers("", choices)


def _onto(move: int) -> Content:
    return word(moves.card_of(move)) + f" to {PILE_LETTERS[moves.pile_of(move)]}"


def _covering(view: RedCliffsView, move: int) -> Content:
    pile = moves.pile_of(move)
    if not pile:
        return Content("Zeros and TZQs go to A, where nobody takes them.")
    if not view.piles[pile]:
        return Content("An empty pile is filled first.")
    return Content.assemble(
        word(moves.card_of(move)), " would cover ", word(view.piles[pile][-1]), "."
    )


def _beauty(scene: CliffsScene, choice: Choice) -> Offers:
    rules, actions = choice.view.rules, []
    for number, move in enumerate(choice.of_kind(moves.BEAUTY), 1):
        card = moves.card_of(move)
        label = f"{face_name(card)}: {action_name(rules.action_of(card))}"
        actions.append(Offer(("move", move), label, str(number), action_line(card, rules)))
    heading = "" if actions else "Her action has nothing to act on."
    return Offers(heading, actions, [Offer(("move", moves.NO_BEAUTY), "No action", "n")])


def _raid(scene: CliffsScene, choice: Choice) -> Offers:
    victims = []
    for number, move in enumerate(choice.offered, 1):
        seat = moves.victim_of(move)
        name = scene.seats[seat].name
        note = plain(f"{name} holds {counted(choice.view.hand_sizes[seat], 'card')}.")
        victims.append(Offer(("move", move), clip(name, 12), str(number), note))
    return Offers("", victims)


def _salvage(scene: CliffsScene, choice: Choice) -> Offers:
    cards = []
    for move in choice.offered:
        card, pile = moves.card_of(move), PILE_LETTERS[moves.pile_of(move)]
        fits = completes_a_set(choice.view, card)
        label = Content.assemble(
            ("+" * fits, "bold $success"), word(card), (f" in {pile}", "$muted")
        )
        where = f" from {'lower in ' * moves.is_lower(move)}pile {pile}"
        note = word(card) + where + (" completes a set." if fits else ".")
        cards.append(Offer(("move", move), label, note=note))
    return Offers("", cards)


def _redeploy(scene: CliffsScene, choice: Choice) -> Offers:
    view, swaps = choice.view, []
    for move in choice.swaps():
        old, new = moves.card_of(move), moves.second_of(move)
        label = Content.assemble(word(new), " for ", word(old), " ", points(gain(view, new, old)))
        change = gain_words(view, new, old) or "No change in points"
        note = Content.assemble(word(old), f" goes to your hand. {change}.")
        swaps.append(Offer(("move", move), label, note=note))
    return Offers("", swaps, [_BACK] if choice.picks else [])


_BY_STEP: dict[Step, Callable[[CliffsScene, Choice], Offers]] = {
    Step.WAIT: lambda scene, choice: Offers(),
    Step.PICK: _pick,
    Step.KEEP: _keep,
    Step.DISCARD: _discard,
    Step.PLACE: _place,
    Step.BEAUTY: _beauty,
    Step.RAID: _raid,
    Step.SALVAGE: _salvage,
    Step.REDEPLOY: _redeploy,
}
