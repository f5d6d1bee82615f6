"""What the TUI needs to show and teach The Battle of Red Cliffs."""

from battletable_tui.kits import Kit
from battletable_tui.red_cliffs.board import CliffsBoard
from battletable_tui.red_cliffs.guide import guide
from battletable_tui.red_cliffs.lessons import lessons

KIT = Kit(board=CliffsBoard, lessons=lessons, guide=guide)
