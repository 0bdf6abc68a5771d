# The second example at its console, and the shell commands that end the tutorial.
TEST_STEPS += check-greenhouse

last-block = awk '/^```/ {keep = $$0 == "```$(1)"; if (keep) text = ""; next} \
	keep {text = text $$0 "\n"} END {printf "%s", text}' docs/tutorial.md

check-greenhouse: $(BUILD)/greenhouse
	$< <tests/greenhouse/typed.txt | diff tests/greenhouse/printed.txt -
	$(call last-block,sh) >$(BUILD)/tutorial.sh
	sh -e $(BUILD)/tutorial.sh >$(BUILD)/tutorial.txt
	$(call last-block,output) | diff - $(BUILD)/tutorial.txt
	echo "greenhouse: the session and the tutorial's loop print what they should"
