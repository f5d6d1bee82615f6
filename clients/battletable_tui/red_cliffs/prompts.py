"""The prompt line: what is asked at this step of a choice, or who is being waited for."""

from textual.content import Content

from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_games.phrases import counted
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import PILE_A
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.notation import PILE_LETTERS, format_card
from battletable_games.red_cliffs.words.cards import action_name
from battletable_tui.look.text import clip
from battletable_tui.red_cliffs.choice import Choice, Step

_QUESTIONS = {
    Step.KEEP: "Which card do you keep to score? Enter confirms.",
    Step.BEAUTY: "A set of Beauties! Take the action of one?",
    Step.RAID: "Raid: whose hand do you take from?",
    Step.SALVAGE: "Salvage: which card do you take from B or C?",
    Step.REDEPLOY: "Redeploy: score a hand card in place of a score card.",
}


def prompt_for(scene: CliffsScene, choice: Choice) -> Content:
    if choice.step is Step.WAIT:
        return _waiting(scene)
    if choice.is_peng:
        return Content("Peng? Press p to claim, or n to let it go.")
    if choice.step is Step.PICK:
        return Content(_picking(choice))
    if choice.step is Step.DISCARD:
        return Content(_discarding(choice))
    if choice.step is Step.PLACE:
        return Content("Discard the rest of your set. Press b or c, or choose the order.")
    return Content(_QUESTIONS[choice.step])


def _discarding(choice: Choice) -> str:
    card = choice.picks[0].card
    question = f"Discard {format_card(card)}"
    piles = [moves.pile_of(move) for move in choice.of_kind(moves.DISCARD, card=card)]
    if piles == [PILE_A]:
        return f"{question} to A? Press Enter, or Esc to go back."
    if choice.aim is not None:
        letter = PILE_LETTERS[choice.aim]
        return f"{question} to {letter}? Press {letter.lower()} again, or Esc to go back."
    keys = " or ".join(PILE_LETTERS[pile].lower() for pile in piles)
    return f"{question}? Press {keys} for its pile, or Esc to go back."


def _picking(choice: Choice) -> str:
    view = choice.view
    card = choice.hand_pick
    if card is not None and choice.of_kind(moves.PLAY_ZERO, card=card):
        other = ", or pick two more cards for a set" if choice.joiners() else ""
        return f"Press z to play {action_name(view.rules.action_of(card))}{other}."
    if choice.picks and choice.joiners():
        return f"Pick {counted(3 - len(choice.picks), 'more card')} marked +, or Esc to go back."
    excess = len(view.hand) - view.powers_of(view.seat).hand_limit
    if choice.offered == (moves.END_TURN,):
        return "Nothing more to do. End your turn with e."
    another = "another" if view.sets_made else "a"
    ways = [f"pick three cards for {another} set"] if choice.of_kind(moves.SET) else []
    ways += ["play a Zero"] if choice.of_kind(moves.PLAY_ZERO) else []
    if excess > 0:
        ways.append(f"discard {counted(excess, 'card') if excess > 1 else 'a card'}")
    elif choice.of_kind(moves.DISCARD):
        ways.append("discard one more" if view.discards else "discard")
    ways += ["end your turn"] if moves.END_TURN in choice.offered else []
    sentence = ", or ".join(filter(None, [", ".join(ways[:-1]), ways[-1]]))
    if not (choice.of_kind(moves.SET) or view.sets_made or view.discards):
        return f"You can make no set: {sentence}."
    return f"{sentence[0].upper()}{sentence[1:]}."


def _waiting(scene: CliffsScene) -> Content:
    view = scene.view
    if view.phase is Phase.PENG:
        claimed = moves.kind_of(view.claim) == moves.PENG
        return Content(
            "You called Peng! Is yours the first claim?" if claimed else "Does anybody call Peng?"
        )
    if view.phase in (Phase.START, Phase.ROUND_END, Phase.OVER):
        states = {Phase.START: "Dealing…", Phase.ROUND_END: "The round is over."}
        return Content(states.get(view.phase, "The game is over."))
    doing = {
        Phase.LEFTOVERS: "discarding the rest of a set",
        Phase.BEAUTY: "choosing a Beauty's action",
        Phase.TARGET: f"playing {action_name(view.rules.action_of(view.action_card))}",
    }.get(view.phase, "playing")
    if view.deciding_seat == scene.seat:
        return Content(f"You are {doing}.")
    return clip(scene.seats[view.deciding_seat].name, 24) + f" is {doing}…"
