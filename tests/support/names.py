"""Players' names: ordinary ones, and ones that try to be markup or to act on a terminal."""

NAMES = ("Ann", "Cao Cao", "Sun Quan", "Liu Bei", "Zhou Yu", "Lu Su", "Guan Yu", "Mei", "Bo")
HOSTILE = ("[/]", "[@click=app.quit]x[/]", "\x1b[31mred", "赤壁之戰赤壁之戰赤壁之戰", "[b", "a\\")
