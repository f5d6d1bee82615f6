"""The rules of Red Cliffs, over small integers. All of this folder is compiled."""
