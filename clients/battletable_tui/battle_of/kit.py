"""The lane battle's registration with the TUI."""

from battletable_coach.battle_of import GAME_COACH
from battletable_tui.battle_of.board import BattleBoard
from battletable_tui.battle_of.painting import paint
from battletable_tui.kits import Kit

KIT = Kit(board=BattleBoard, painter=paint, coach=GAME_COACH)
