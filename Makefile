PYTHON ?= python3
BIN = .venv/bin
UV = uv=$$($(PYTHON) scripts/find_uv.py) && "$$uv"
CONDA_BIN = $$($(BIN)/python -c 'from yonder.local import conda; print(conda.install("$(1)"))')
BIOME = "$(call CONDA_BIN,biome 2.4.*)/biome"
# conda-forge's tsc finds its files through CONDA_PREFIX, and runs on the Node.js that is installed beside it.
TSC = bin=$(call CONDA_BIN,typescript 5.9.3.*) && CONDA_PREFIX="$$bin/.." PATH="$$bin:$$PATH" "$$bin/tsc"

# Trust the certificates that the machine trusts, as pip does.
export UV_SYSTEM_CERTS = 1

.PHONY: run demo test test-quick fuzz lint format faults bench bench-bots screenshots icons lock browser

run: .venv/for-running  ## Open the club. ARGS="--port 9000" goes to `yonder serve`.
	@exec $(BIN)/yonder serve $(ARGS)

demo: DEMO = $(HOME)/yonder-demo
demo: .venv/for-running  ## Open another club, which is filled with leagues, tournaments, a study and a class.
	@test -e "$(DEMO)/filled" || { $(BIN)/yonder demo --data "$(DEMO)" && touch "$(DEMO)/filled"; }
	@exec $(BIN)/yonder serve --data "$(DEMO)" $(ARGS)

test-quick: CHOICE = -m 'not thorough'
test test-quick: browser  ## Run every test, or all but the slow ones. ARGS goes to pytest.
	@# The tests start many processes, each of which would compile the source where Python keeps no bytecode.
	@$(BIN)/python -m compileall -q games records yonder
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(CHOICE) $(ARGS)

fuzz: .venv/for-development  ## More bad input than the tests send. FUZZ_SEED=N picks another series.
	FUZZ_EFFORT=$${FUZZ_EFFORT:-8} $(BIN)/pytest tests/access/test_routes.py -k servers_error $(ARGS)

lint: .venv/for-development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIOME) ci --error-on-warnings
	$(TSC)
	YONDER_SECRET_KEY=unused $(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: .venv/for-development
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format
	$(BIOME) check --write

faults: .venv/for-development  ## Play through kills, hangs and lost frames. ARGS="--help" lists the options.
	$(BIN)/python -m tests.faults $(ARGS)

bench: .venv/for-development  ## Needs Node.js 20 or later, for the peer.
	$(BIN)/python -m tests.benchmarks.throughput $(ARGS)

bench-bots: .venv/for-development .tools/open-spiel  ## Two duels need Stockfish and Fairy-Stockfish. ARGS="--help" lists the options.
	PYTHONPATH=.tools/open-spiel $(BIN)/python -m tests.benchmarks.duels $(ARGS)

# bench-calibration, -capacity, -crowd, -depth, -earlier, -endings, -fairness, -files, -history, -league, -mistakes, -opening, -overruns, -pages, -roster, -rules, -scale, -search, -sockets, -tournament, -tuning and -verdicts
bench-%: .venv/for-development
	$(BIN)/python -m tests.benchmarks.$* $(ARGS)

screenshots: browser  ## Remake the pictures in docs/images. ARGS names some scenes.
	$(BIN)/python -m tests.browser.screenshots $(ARGS)

icons: browser  ## Remake the app's icons from yonder/static/icon.svg.
	$(BIN)/python -m tests.browser.icons

lock:
	$(UV) pip compile --quiet pyproject.toml --group dev --universal --python-version 3.11 \
		--generate-hashes --no-header --no-annotate --output-file requirements.lock $(ARGS)

browser: .venv/for-development
	@$(BIN)/python -m tests.browser.chromium
	@$(BIN)/python -m tests.browser.firefox

.tools/open-spiel: | .venv/for-running
	@$(UV) pip install --quiet --python .venv --target $@ --no-deps open-spiel==2.0.2

.venv/for-running: pyproject.toml requirements.lock
	@test -x $(BIN)/python || { $(UV) venv --quiet --clear --python '>=3.11,<3.15' .venv; }
	@echo "Installing Yonder's libraries into .venv…"
	@$(UV) pip install --quiet --python .venv --compile-bytecode --editable . --constraint requirements.lock
	@touch $@

.venv/for-development: .venv/for-running
	@$(UV) pip install --quiet --python .venv --compile-bytecode --requirement requirements.lock
	@touch $@
