# Checks on what compiles, what links and what the archives need.
TEST_STEPS += check-compiling check-linking
SYMBOL_STEPS := $(addprefix check-symbols-on-,host $(BOARDS))
DEMO_STEPS := $(addprefix check-demo-on-,$(BOARDS))
TEST_STEPS += $(SYMBOL_STEPS) $(DEMO_STEPS) check-docs

check-compiling:
	@tests/build/compiling

check-linking: $(ARCHIVE)
	@tests/build/linking $(ARCHIVE) $(BUILD)/linking

check-docs: $(ARCHIVE)
	@python3 tests/build/doc_examples.py $(ARCHIVE) $(BUILD)/doc-examples README.md $(wildcard docs/*.md)

.PHONY: check-symbols
check-symbols: $(ARCHIVE)
	@tests/build/symbols $(NM) $(ARCHIVE)

# One make at a time works in a build folder: the host's is this one's, and a board's demo waits
# for its symbols.
check-symbols-on-host: check-symbols
$(filter-out %-host,$(SYMBOL_STEPS)): check-symbols-on-%:
	@$(MAKE) TARGET=$* check-symbols

$(DEMO_STEPS): check-demo-on-%: check-symbols-on-% $(BUILD)/racer
	@$(MAKE) -s TARGET=$* demo </dev/null >build/$*/demo.txt
	@$(BUILD)/racer </dev/null | tail -n 1 | grep -Ex 'checksum [0-9a-f]{8}' >build/$*/expected.txt
	@tail -n 1 build/$*/demo.txt | diff build/$*/expected.txt - && echo "demo on $*: same checksum"
