# The example, used as a person would: live files, the tuning loop, and the playable ROM.
TEST_STEPS += check-racer-files

check-racer-files: $(BUILD)/racer $(BUILD)/racer-tune $(BUILD)/racer-shipping $(RACER_BAKER)
	$(call bake-racer,$(RACER_DATA)) | cmp - $(RACER)/content/racer_pack.c || \
		{ echo "The racer's baked pack is out of date: make bake-racer"; exit 1; }
	python3 tests/racer/live_files.py $(BUILD) $(RACER)

TEST_STEPS += check-racer-saves
SUSPENDED := build/host/suspended.sav
check-racer-saves: $(SUSPENDED)

ifeq ($(BUILD),build/host)
$(SUSPENDED): $(BUILD)/racer tests/racer/suspending.py
	python3 tests/racer/suspending.py $< $@
endif

test-on-mips-be: $(SUSPENDED)
test-on-cortex-m3: $(RACER_BAKER)
ifeq ($(TARGET),cortex-m3)
board-tests: racer-tuning
else ifeq ($(TARGET),mips-be)
board-tests: racer-resuming
else ifeq ($(TARGET),gba)
board-tests: racer-playing
endif

# Tune over the UART, then build the game twice with the patch: parsed, and baked.
TUNED := $(BUILD)/tuned

$(TUNED)/data/tweaks.json: $(BUILD)/racer-tune$(EXE) tests/racer/tune_session.py
	mkdir -p $(@D)
	python3 tests/racer/tune_session.py $@ $(RUN) $<

$(TUNED)/data/tweaks.json.inc: $(BUILD)/embedded/$(TUNED)/data/tweaks.json.inc
	cp $< $@

$(TUNED)/parsed.c: $(TUNED)/data/tweaks.json.inc $(RACER_EMBEDDED)
	echo '#include "content/embedded.c"' >$@

$(TUNED)/pack.c: $(TUNED)/data/tweaks.json $(RACER_DATA)
	build/host/racer-tool bake --name racer_pack $(filter-out %/tweaks.json,$(RACER_DATA)) $< \
		build/host/piranha.json >$@

$(call objects,$(TUNED)/parsed.c $(TUNED)/pack.c): LOCAL_FLAGS := -I$(TUNED) $(RACER_FLAGS)
$(eval $(call program,tuned/parsed,$(RACER_GAME) $(RACER_SCREEN) $(TUNED)/parsed.c))
$(eval $(call program,tuned/baked,$(RACER_GAME) $(RACER_SCREEN) $(RACER)/content/baked.c $(TUNED)/pack.c))

.PHONY: racer-tuning racer-playing
racer-tuning: $(BUILD)/racer$(EXE) $(TUNED)/parsed$(EXE) $(TUNED)/baked$(EXE)
	tests/racer/compare_builds $(NM) $^ $(RUN)

# The race that the host suspended ends as the board's own unbroken one does.
$(BUILD)/resume/image.c: $(SUSPENDED)
	mkdir -p $(@D)
	{ echo 'const unsigned char suspended_image[8192] = {'; \
		od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '};'; } >$@
$(call objects,tests/racer/resume.c): LOCAL_FLAGS := $(RACER_FLAGS)
build/lint/tests/racer/%: LINT_FLAGS += $(RACER_FLAGS)
$(eval $(call program,resume/racer,$(RACER_GAME) $(RACER_BAKED) tests/racer/resume.c $(BUILD)/resume/image.c))

.PHONY: racer-resuming
racer-resuming: $(BUILD)/resume/racer$(EXE) $(BUILD)/racer$(EXE)
	$(RUN) $< </dev/null >$(BUILD)/resume/resumed.txt
	$(RUN) $(word 2,$^) </dev/null >$(BUILD)/resume/unbroken.txt
	grep -v '^resumed on frame' $(BUILD)/resume/resumed.txt | diff $(BUILD)/resume/unbroken.txt -
	echo "racer saves: from the host to $(TARGET), $$(head -n 1 $(BUILD)/resume/resumed.txt)"

racer-playing: $(BUILD)/racer.gba $(RUNNER)
	tests/racer/play_rom $(RUNNER) $< $(BUILD)
