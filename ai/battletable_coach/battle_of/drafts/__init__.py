"""How picks become moves, for each kind of decision, and why a pick is refused."""

from collections.abc import Sequence

from battletable_coach.battle_of.drafts.attacking import Attacking
from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.drafts.filling import Filling
from battletable_coach.battle_of.drafts.maneuvering import Maneuvering
from battletable_coach.battle_of.drafts.powering import Powering
from battletable_coach.battle_of.drafts.routing import Routing, why_no_rout
from battletable_coach.battle_of.drafts.royals import Exchanging, Returning, why_no_jack
from battletable_coach.battle_of.drafts.shooting import Shooting, why_no_arrow
from battletable_coach.battle_of.spots import Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.moves import EXCHANGE, ROUT, SHOOT
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.scene import Scene

_USUAL: dict[Phase, type[BattleDraft]] = {
    Phase.DEPLOY: Filling,
    Phase.ATTACK: Attacking,
    Phase.POWER: Powering,
    Phase.DEFEND: Powering,
    Phase.QUEEN: Returning,
    Phase.MANEUVER: Maneuvering,
    Phase.REINFORCE: Filling,
}
#: By kind of move: the drafts that a player may turn to from the usual one.
ALTERNATIVES: dict[int, type[BattleDraft]] = {SHOOT: Shooting, EXCHANGE: Exchanging, ROUT: Routing}
_WHY_NOT = {SHOOT: why_no_arrow, EXCHANGE: why_no_jack, ROUT: why_no_rout}


def draft_for(
    scene: Scene[BattleView], picks: Sequence[Spot] = (), kind: int | None = None
) -> BattleDraft:
    """The usual draft, or that for a `kind` of move, after these picks. Raises `PickError`."""
    view = scene.view
    usual = _USUAL[view.phase] if scene.prompt else BattleDraft
    draft = usual(view, scene.moves)
    if kind in ALTERNATIVES:
        if not draft.offered(kind):
            raise PickError(_WHY_NOT[kind](view))
        draft = ALTERNATIVES[kind](view, scene.moves)
    for spot in picks:
        draft.pick(spot)
    return draft
