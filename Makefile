# Each target sets up what it needs. Only Python 3.11 or later has to be there.

PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
DEV := .venv/$(BIN)
PIP := -m pip --quiet --disable-pip-version-check
PRODUCT := pyproject.toml tools/build_hook.py tools/extensions.py $(shell \
	find protos games ai server clients/battletable_* -name __pycache__ -prune -o -type f -print)
# Tests and benchmarks import the built wheel, ahead of the checkout's editable install.
BUILT := PYTHONPATH="$(CURDIR)/build/wheel"
RELEASE := e4ca4fc
BASELINE := protos/released.binpb
# The page is committed as it was built, so only its own checks need Node.
PAGE_TOOLS := clients/web/node_modules/.package-lock.json
NPM := $(shell command -v npm)

.PHONY: play test lint test-long test-install test-wine examples bench protos baseline \
	page lint-page screenshots clean always

play:
	@$(PYTHON) -m tools.play $(ARGS)

test: lint build/wheel/installed
	$(DEV)/python -m pytest -q -n auto tests/games tests/ai tests/coach
	$(BUILT) $(DEV)/python -m pytest -q -n auto

lint: .venv/installed lint-page
	$(DEV)/ruff check
	$(DEV)/ruff format --check
	$(DEV)/mypy
	$(DEV)/lint-imports --no-cache
	$(DEV)/buf lint
	$(DEV)/buf breaking --against $(BASELINE)
	$(DEV)/python -m tools.protos --check
	$(DEV)/python -m tools.field_reference --check

lint-page: $(if $(NPM),$(PAGE_TOOLS))
	$(if $(NPM),npm --prefix clients/web run --silent check,@echo "Not checking the page's source: that needs Node.")

page: $(PAGE_TOOLS)
	npm --prefix clients/web run --silent build

test-long: build/wheel/installed $(if $(NPM),$(PAGE_TOOLS))
	$(BUILT) $(DEV)/python -m pytest -q -m long --timeout 7200 --ignore tests/install $(ARGS)

test-install: .venv/installed
	$(DEV)/python $(PIP) install build pipx uv
	$(DEV)/python -m pytest -q -m long --timeout 3600 tests/install

test-wine: .venv/installed
	$(DEV)/python -m tools.wine $(ARGS)

examples: build/wheel/installed
	$(BUILT) $(DEV)/python -m tools.examples

bench: build/wheel/installed build/released/installed
	BATTLETABLE_COMPILE=never $(DEV)/python $(PIP) install --editable '.[bench]'
	$(BUILT) $(DEV)/python -m bench.server --release build/released
	$(BUILT) $(DEV)/python -m bench.web
	$(BUILT) $(DEV)/python -m bench.search
	$(BUILT) $(DEV)/python -m bench.search_strength --only plot --games 100
	$(BUILT) $(DEV)/python -m bench.simulator
	$(BUILT) $(DEV)/python -m bench.tui

protos: .venv/installed
	$(DEV)/python -m tools.protos
	$(DEV)/python -m tools.field_reference

# At a release, so that what it added may not be broken either.
baseline: .venv/installed
	$(DEV)/buf build --exclude-source-info --output $(BASELINE)

screenshots: .venv/installed
	$(DEV)/python -m tools.screenshots

clean:
	rm -rf .venv build dist clients/web/node_modules

# Written again only when the Python changes.
.venv/pyvenv.cfg: always
	@$(PYTHON) -m tools.environment .venv

.venv/installed: .venv/pyvenv.cfg pyproject.toml
	BATTLETABLE_COMPILE=never $(DEV)/python $(PIP) install --editable '.[dev]'
	@touch $@

$(PAGE_TOOLS): clients/web/package-lock.json
	npm --prefix clients/web ci --silent --ignore-scripts

build/wheel/installed: .venv/installed $(PRODUCT)
	rm -rf build/wheel
	$(DEV)/python $(PIP) install --no-build-isolation --no-deps --target build/wheel .
	@$(BUILT) $(DEV)/python -m battletable_cli --version
	@touch $@

build/released/installed: | .venv/installed
	rm -rf build/released
	mkdir -p build
	git archive --output build/released.tar.gz --prefix released/ $(RELEASE)
	$(DEV)/python $(PIP) install --no-build-isolation --no-deps --target build/released \
		build/released.tar.gz
	@touch $@
