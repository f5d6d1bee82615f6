"""What is asked at this point of a draft, or who is being waited for."""

from battletable_coach.red_cliffs.draft import Awaiting, CliffsDraft
from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_games.phrases import counted
from battletable_games.prose import Prose, SeatName, marked
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import PILE_A
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.notation import PILE_LETTERS, format_card
from battletable_games.red_cliffs.words.cards import action_name

_QUESTIONS = {
    Awaiting.KEEP: "Which card do you keep to score? <confirm> confirms.",
    Awaiting.PLACE: (
        "Discard the rest of your set. Press <pile B> or <pile C>, or choose the order."
    ),
    Awaiting.BEAUTY: "A set of Beauties! Take the action of one?",
    Awaiting.RAID: "Raid: whose hand do you take from?",
    Awaiting.SALVAGE: "Salvage: which card do you take from B or C?",
    Awaiting.REDEPLOY: "Redeploy: score a hand card in place of a score card.",
}


def prompt_for(scene: CliffsScene, draft: CliffsDraft) -> Prose:
    if draft.awaiting is Awaiting.NOTHING:
        return _waiting(scene)
    if draft.is_peng:
        return marked("Peng? Press <peng> to claim, or <decline> to let it go.")
    if draft.awaiting is Awaiting.PICK:
        return marked(_picking(draft))
    if draft.awaiting is Awaiting.DISCARD:
        return marked(_discarding(draft))
    return marked(_QUESTIONS[draft.awaiting])


def _discarding(draft: CliffsDraft) -> str:
    card = draft.picks[0].card
    question = f"Discard {format_card(card)}"
    piles = [moves.pile_of(move) for move in draft.of_kind(moves.DISCARD, card=card)]
    if piles == [PILE_A]:
        return f"{question} to A? Press <confirm>, or <back> to go back."
    if draft.aim is not None:
        letter = PILE_LETTERS[draft.aim]
        return f"{question} to {letter}? Press <pile {letter}> again, or <back> to go back."
    controls = " or ".join(f"<pile {PILE_LETTERS[pile]}>" for pile in piles)
    return f"{question}? Press {controls} for its pile, or <back> to go back."


def _picking(draft: CliffsDraft) -> str:
    view = draft.view
    card = draft.hand_pick
    if card is not None and draft.of_kind(moves.PLAY_ZERO, card=card):
        other = ", or pick two more cards for a set" if draft.joiners() else ""
        return f"Press <play zero> to play {action_name(view.rules.action_of(card))}{other}."
    if draft.picks and draft.joiners():
        more = counted(3 - len(draft.picks), "more card")
        return f"Pick {more} marked <fitting mark>, or <back> to go back."
    excess = len(view.hand) - view.powers_of(view.seat).hand_limit
    if draft.offered == (moves.END_TURN,):
        return "Nothing more to do. End your turn with <end turn>."
    another = "another" if view.sets_made else "a"
    ways = [f"pick three cards for {another} set"] if draft.of_kind(moves.SET) else []
    ways += ["play a Zero"] if draft.of_kind(moves.PLAY_ZERO) else []
    if excess > 0:
        ways.append(f"discard {counted(excess, 'card') if excess > 1 else 'a card'}")
    elif draft.of_kind(moves.DISCARD):
        ways.append("discard one more" if view.discards else "discard")
    ways += ["end your turn"] if moves.END_TURN in draft.offered else []
    sentence = ", or ".join(filter(None, [", ".join(ways[:-1]), ways[-1]]))
    if not (draft.of_kind(moves.SET) or view.sets_made or view.discards):
        return f"You can make no set: {sentence}."
    return f"{sentence[0].upper()}{sentence[1:]}."


def _waiting(scene: CliffsScene) -> Prose:
    view = scene.view
    if view.phase is Phase.PENG:
        claimed = moves.kind_of(view.claim) == moves.PENG
        return (
            "You called Peng! Is yours the first claim?" if claimed else "Does anybody call Peng?"
        )
    if view.phase in (Phase.START, Phase.ROUND_END, Phase.OVER):
        states = {Phase.START: "Dealing…", Phase.ROUND_END: "The round is over."}
        return states.get(view.phase, "The game is over.")
    doing = {
        Phase.LEFTOVERS: "discarding the rest of a set",
        Phase.BEAUTY: "choosing a Beauty's action",
        Phase.TARGET: f"playing {action_name(view.rules.action_of(view.action_card))}",
    }.get(view.phase, "playing")
    if view.deciding_seat == scene.seat:
        return f"You are {doing}."
    return SeatName(scene.names[view.deciding_seat]), f" is {doing}…"
