PYTHON ?= python3
WORKERS ?= 2
BIN := .venv/bin

.PHONY: run site test quick lint bench pictures

run: .venv/.app
	$(BIN)/python launch.py $(FLAGS)

site: .venv/.app
	$(BIN)/python launch.py site site $(FLAGS)

test: .venv/.dev
	node --test tests/board/*.test.js
	$(BIN)/python -m pytest -n $(WORKERS) --dist loadgroup $(FLAGS)

# The other files of tests/ui go through every page and lesson, and take twice as long as these.
quick: .venv/.dev
	$(BIN)/python -m pytest -q -n $(WORKERS) tests/core $(addprefix tests/ui/test_,visit.py history.py lab.py) $(FLAGS)

lint: .venv/.dev node_modules/.package-lock.json
	npm run --silent lint
	$(BIN)/ruff check .
	if command -v actionlint >/dev/null; then actionlint; else echo "No actionlint: the workflow was not checked."; fi
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.dev
	for name in solver estimators tables sweep board traffic loading classroom site; do $(BIN)/python -m bench.$$name || exit; done

pictures: .venv/.dev
	$(BIN)/python -m tools.pictures

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# Installed in place, so that a saved script runs with .venv's Python from any folder.
.venv/.app: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/.dev: requirements-dev.txt requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
