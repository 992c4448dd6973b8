PYTHON ?= python3
BIN := .venv/bin
INSTALL = $(BIN)/pip install --quiet --disable-pip-version-check $(addprefix --constraint ,$(CONSTRAINTS))
export ORT_DISABLE_TELEMETRY := 1
# With it, each process that the tests start would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo voice quick test test-pi test-training lint train stand constraints

run: .venv/.run
	$(BIN)/dicestation serve $(ARGS)

demo: .venv/.run
	$(BIN)/dicestation demo $(ARGS)

voice: .venv/.run
	$(BIN)/dicestation voice $(ARGS)

QUICK := tests/scorer tests/service/play tests/service/history tests/service/settings

quick: .venv/.dev
	.ci/need npm
	npm test --silent
	$(BIN)/pytest --quiet --numprocesses 2 $(QUICK) $(ARGS)

# ELSEWHERE names folders of tests that the caller runs in another way.
test: .venv/.dev node_modules/.installed
	.ci/need chromium-headless-shell esbuild mosquitto espeak-ng openscad
	npm test --silent
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder \
		$(addprefix --ignore ,tests/models/training $(ELSEWHERE)) $(ARGS)

test-pi: .venv/.pi
	PYTHONPATH=$(CURDIR)/.venv/pi $(BIN)/pytest --numprocesses 2 tests/hardware/cameras tests/vision $(ARGS)

test-training: .venv/.train
	$(BIN)/pytest tests/models/training

lint: .venv/.train node_modules/.installed
	.ci/need shellcheck
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy install/configure.py stand
	for system in darwin win32; do $(BIN)/mypy --platform $$system --cache-dir /dev/null -p service || exit; done
	$(BIN)/lint-imports
	npm run --silent lint
	shellcheck install/*.sh .ci/run .ci/need constraints/renew

train: .venv/.train
	$(BIN)/python -m models.training $(ARGS)

stand: .venv/.dev
	.ci/need openscad
	$(BIN)/python -m stand $(ARGS)

constraints:
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(BIN)/pip install --quiet uv; }
	PATH="$(BIN):$$PATH" constraints/renew

# On a Raspberry Pi, picamera2 and lgpio come from apt and work only with the system's numpy.
ON_PI := $(shell grep -qs Raspberry /proc/device-tree/model && echo yes)
SYSTEM_NUMPY = $(if $(ON_PI),$(shell $(PYTHON) -c "import numpy; print('numpy==' + numpy.__version__)"))
PYTHON_VERSION = $(shell $(PYTHON) -c "import sysconfig; print(sysconfig.get_python_version())")
CONSTRAINTS := $(wildcard constraints/$(if $(ON_PI),pi-$(PYTHON_VERSION),checkout).txt)

.venv/.run: pyproject.toml $(CONSTRAINTS)
	$(PYTHON) -m venv $(if $(ON_PI),--system-site-packages) .venv
	$(INSTALL) --editable . $(SYSTEM_NUMPY)
	touch $@

# picamera2 is here only for its signatures; what it depends on cannot be built off a Pi.
.venv/.dev: .venv/.run
	$(INSTALL) --no-compile --editable '.[dev]' $(SYSTEM_NUMPY)
	$(INSTALL) --no-deps picamera2==0.3.38
	touch $@

# What a Pi with this Python has in place of the checkout's libraries. The pins' first line names apt's numpy.
.venv/.pi: constraints/pi-$(PYTHON_VERSION).txt .venv/.dev
	rm -rf .venv/pi
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --no-deps --only-binary :all: --target .venv/pi \
		$$(sed -nE '1s/.*numpy ([0-9.]+[0-9]).*/numpy==\1/p' $<) $$(tail -n +2 $< | grep -vxFf constraints/checkout.txt)
	touch $@

.venv/.train: .venv/.dev
	$(INSTALL) --no-compile --editable '.[train]'
	touch $@

node_modules/.installed: package.json
	.ci/need npm
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
