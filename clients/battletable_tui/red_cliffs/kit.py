"""What the TUI needs to show and teach The Battle of Red Cliffs."""

from battletable_coach.red_cliffs import GAME_COACH
from battletable_tui.kits import Kit
from battletable_tui.red_cliffs.board import CliffsBoard
from battletable_tui.red_cliffs.painting import paint

KIT = Kit(board=CliffsBoard, painter=paint, coach=GAME_COACH)
