# The text formats against outside references. Python's standard library has expat.
ifeq ($(TARGET),host)
TEST_STEPS += xml-against-expat saved-forms spreadsheets writing-links-alone
coverage-runs: xml-against-expat saved-forms spreadsheets

$(eval $(call program,tests/formats/writes_json,tests/formats/writes_json.c))
$(BUILD)/tests/formats/writes_json: LOCAL_LIBS := -Wl,--gc-sections

xml-against-expat: $(BUILD)/sample-tool
	python3 -B tests/formats/against_expat.py $<

saved-forms: $(BUILD)/sample-tool
	python3 -B tests/formats/saved_forms.py $<

spreadsheets: $(BUILD)/sample-tool
	python3 -B tests/formats/tables_test.py $<

writing-links-alone: $(BUILD)/tests/formats/writes_json
	$< && nm $< | grep -q dp_json_emitter
	! nm $< | grep -E 'xml|dp_(read|lexer|input|parse|decimal|store)'
endif
