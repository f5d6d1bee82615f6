"""The lane battle's registration with the TUI."""

from battletable_tui.battle_of.board import BattleBoard
from battletable_tui.battle_of.guide import guide
from battletable_tui.battle_of.lessons import lessons
from battletable_tui.kits import Kit

KIT = Kit(board=BattleBoard, lessons=lessons, guide=guide)
