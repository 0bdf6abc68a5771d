# The second example at its console, and the shell commands that end the tutorial.
TEST_STEPS += check-greenhouse

last-block = awk '/^```/ {keep = $$0 == "```$(1)"; if (keep) text = ""; next} \
	keep {text = text $$0 "\n"} END {printf "%s", text}' docs/tutorial.md

check-greenhouse: $(BUILD)/greenhouse
	$< <tests/greenhouse/typed.txt | diff tests/greenhouse/printed.txt -
	python3 -B tests/greenhouse/operate.py $<
	$(call last-block,sh) >$(BUILD)/tutorial.sh
	sh -e $(BUILD)/tutorial.sh >$(BUILD)/tutorial.txt
	$(call last-block,output) | diff - $(BUILD)/tutorial.txt
	echo "greenhouse: the session and the tutorial's loop print what they should"

# The boards wait for the host's bake, so that two makes never build it at once.
test-on-cortex-m0 test-on-cortex-m3: $(GREENHOUSE_CROPS)

ifdef BOARD_STORAGE
.PHONY: greenhouse-on-board
board-tests: greenhouse-on-board
greenhouse-on-board: $(BUILD)/greenhouse$(EXE)
	python3 -B tests/greenhouse/operate.py $(RUN) $<
endif
