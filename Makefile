PYTHON ?= python3
BIN := .venv/bin

.PHONY: site serve docs test lint format bench clean

# Without Node.js the site still builds, and says that its labs cannot run.
site: .venv/installed
	@sh .ci/install node || true
	$(BIN)/explainer build

serve: .venv/installed
	@sh .ci/install node || true
	$(BIN)/explainer serve

docs: .venv/installed-docs
	NO_MKDOCS_2_WARNING=1 $(BIN)/python -m mkdocs build

test: .venv/installed-test node_modules/.installed
	sh .ci/install browser
	sh .ci/install engines
	$(BIN)/explainer runtime
	$(BIN)/python -m compileall -q explainer
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: .venv/installed-lint .venv/installed-test node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc -p .

format: .venv/installed-lint node_modules/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

bench: .venv/installed-bench
	sh .ci/install browser
	$(BIN)/python -m tests.benchmarks $(ONLY)

clean:
	rm -rf build/site build/draft build/docs build/cache

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	@touch $@

node_modules/.installed: package-lock.json
	sh .ci/install node
	npm ci --no-audit --no-fund
	@touch $@
