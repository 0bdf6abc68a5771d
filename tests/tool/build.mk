# `make tools` builds each game's tool; other fragments add theirs.
PACKAGES_FOR_TESTS += graphviz
.PHONY: tools run-tool-test run-apply-test

ifeq ($(TARGET),host)
$(eval $(call program,sample-tool,\
	tests/tool/sample_tool.c tests/sample/sample_types.c tests/sample/item_type.c port/host/tool.c))
tools: $(BUILD)/sample-tool

# Drives the sample tool as a user would.
check-tests coverage-runs: run-tool-test
run-tool-test: $(BUILD)/sample-tool
	python3 -B tests/tool/tool_test.py $<

TEST_STEPS += run-apply-test
coverage-runs: run-apply-test
run-apply-test: $(BUILD)/sample-tool
	python3 -B tests/tool/apply_test.py $<
else
tools:
	echo "Tools run on the host: leave out TARGET."; exit 2
endif
