# The inspector: its bridge, and its page in Chromium. Some builds of Node.js bring their own npm.
PACKAGES_FOR_TESTS += chromium nodejs $(if $(shell command -v npm),,npm) python3-serial
NODE_PACKAGES := tests/inspector/node_modules/.package-lock.json

.PHONY: node-packages page-tests
$(NODE_PACKAGES): tests/inspector/package-lock.json
	cd tests/inspector && npm ci --ignore-scripts --no-audit --no-fund

node-packages:
	test -f $(NODE_PACKAGES) || { echo "Missing npm packages. Install them with: make deps"; exit 1; }

ifeq ($(BUILD),build/host)
$(eval $(call program,tests/inspector/zoo,\
	tests/inspector/zoo.c tests/sample/sample_types.c tests/sample/item_type.c))

TEST_STEPS += check-bridge
check-bridge: $(BUILD)/racer-tune $(BUILD)/racer-tool
	$(SYSTEM_PYTHON) -B tests/inspector/bridge_test.py $^

.PHONY: page-games
test-on-cortex-m3: page-games
page-games: $(addprefix $(BUILD)/,racer-tune racer-tool greenhouse tests/inspector/zoo)
endif

# make page-games && make TARGET=cortex-m3 page-tests [ONLY=pattern]
ifeq ($(BUILD),build/cortex-m3)
board-tests: page-tests
page-tests: TIME_LIMIT := 300
page-tests: $(BUILD)/racer-tune$(EXE) node-packages
	RACER_DATA='$(RACER_DATA)' node $(ONLY:%=--test-name-pattern=%) --test-reporter=spec \
		tests/inspector/page_test.js build/host $(RUN_IN_REAL_TIME) $<
endif
