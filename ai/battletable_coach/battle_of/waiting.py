"""What is going on while nothing is asked of the viewer."""

from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.prose import Prose, SeatName, joined
from battletable_games.scene import Scene
from battletable_games.state import NOBODY

_PAUSES = {
    Phase.START: "The cards are being dealt.",
    Phase.LINE_UP: "Both lines are turned up.",
    Phase.REVEAL: "The cards are shown.",
    Phase.OVER: "The game is over.",
}
_DOINGS = {
    Phase.ATTACK: "is choosing an attack",
    Phase.POWER: "is laying Combat Power",
    Phase.DEFEND: "is answering the attack",
    Phase.QUEEN: "may take a card back with a Queen",
    Phase.MANEUVER: "may Move and Regroup",
    Phase.REINFORCE: "is reinforcing",
}


def waiting_text(scene: Scene[BattleView]) -> Prose:
    view, names = scene.view, [SeatName(name) for name in scene.names]
    if view.phase is Phase.DEPLOY:
        late = [name for name, army in zip(names, view.armies, strict=True) if not army.deployed]
        return "Waiting for ", joined(" and ", late), " to deploy."
    if view.deciding_seat == NOBODY:
        return _PAUSES[view.phase]
    return names[view.deciding_seat], f" {_DOINGS[view.phase]}."
