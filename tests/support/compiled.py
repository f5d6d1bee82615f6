"""`make test` runs the bots' tests twice: as plain Python, and on the compiled build."""

import pytest

from battletable_ai.search import race

compiled_only = pytest.mark.skipif(race.__file__.endswith(".py"), reason="needs the compiled build")
