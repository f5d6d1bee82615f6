"""Why a hint's move may be good, from facts that its player knows."""

from battletable_games.battle_of.view import BattleView
from battletable_tui.table.scene import Scene


def reason(scene: Scene[BattleView], move: int) -> str:
    return ""
