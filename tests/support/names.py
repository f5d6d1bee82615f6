"""Players for the largest table."""

NAMES = ("Ann", "Cao Cao", "Sun Quan", "Liu Bei", "Zhou Yu", "Lu Su", "Guan Yu", "Mei", "Bo")
