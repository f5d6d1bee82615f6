"""The prompt line: what is asked at this step of a choice, or who is being waited for."""

from textual.content import Content

from battletable_games.red_cliffs import moves
from battletable_games.red_cliffs.card_words import action_name
from battletable_games.red_cliffs.notation import format_card, format_cards
from battletable_games.red_cliffs.view import Phase
from battletable_tui.look.text import clip, counted
from battletable_tui.red_cliffs.choice import Choice, Step
from battletable_tui.red_cliffs.places import CliffsScene
from battletable_tui.red_cliffs.worth import powers_of

_QUESTIONS = {
    Step.KEEP: "Which card do you keep to score? Enter confirms.",
    Step.BEAUTY: "A set of Beauties! Take the action of one?",
    Step.RAID: "Raid: whose hand do you take from?",
    Step.SALVAGE: "Salvage: which card do you take from B or C?",
    Step.REDEPLOY: "Redeploy: score a hand card in place of a score card.",
}


def prompt_for(scene: CliffsScene, choice: Choice) -> Content:
    view = choice.view
    if choice.step is Step.WAIT:
        return _waiting(scene)
    if choice.is_peng:
        return Content("Peng? Press p to claim, or n to let it go.")
    if choice.step is Step.PICK:
        return Content(_picking(choice))
    if choice.step is Step.DISCARD:
        return Content(f"Discard {format_card(choice.picks[0].card)}? Choose its pile.")
    if choice.step is Step.PLACE:
        return Content(f"Discard the rest of your set, {format_cards(view.leftovers)}: b or c.")
    return Content(_QUESTIONS[choice.step])


def _picking(choice: Choice) -> str:
    view = choice.view
    if choice.picks and choice.joiners():
        return f"Pick {counted(3 - len(choice.picks), 'more card')} marked +, or Esc to go back."
    excess = len(view.hand) - powers_of(view, view.seat).hand_limit
    ways = ["pick three cards for a set"] if choice.of_kind(moves.SET) else []
    ways += ["play a Zero"] if choice.of_kind(moves.PLAY_ZERO) else []
    if excess > 0:
        ways.append(f"discard {counted(excess, 'card') if excess > 1 or not ways else 'one'}")
    elif choice.of_kind(moves.DISCARD):
        ways.append("discard one more" if view.discards else "discard")
    ways += ["end your turn"] if moves.END_TURN in choice.offered else []
    sentence = ", or ".join(filter(None, [", ".join(ways[:-1]), ways[-1]]))
    if len(ways) == 1 and not (view.sets_made or view.discards or view.actions_played):
        return f"You have no set: {sentence}."
    return f"{sentence[0].upper()}{sentence[1:]}."


def _waiting(scene: CliffsScene) -> Content:
    view = scene.view
    if view.phase is Phase.PENG:
        claimed = moves.kind_of(view.claim) == moves.PENG
        return Content("You called Peng! A nearer claim would win…" if claimed else "Any Peng?…")
    if view.phase in (Phase.START, Phase.ROUND_END, Phase.OVER):
        states = {Phase.START: "Dealing…", Phase.ROUND_END: "The round is over."}
        return Content(states.get(view.phase, "The game is over."))
    doing = {
        Phase.LEFTOVERS: "discarding the rest of a set",
        Phase.BEAUTY: "choosing a Beauty's action",
        Phase.TARGET: f"playing {action_name(view.rules.action_of(view.action_card))}",
    }.get(view.phase, "playing")
    if view.to_move == scene.seat:
        return Content(f"You are {doing}.")
    return clip(scene.seats[view.to_move].name, 24) + f" is {doing}…"
