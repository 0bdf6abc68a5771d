# make size: flash, RAM and worst-case stack of each profile, in build/size.tsv.
# Each variant in tests/variants.mk has the settings of the profiles that are listed for it here.
PROFILES_size := downloads-defaults everything first-calls json-defaults dataports-defaults shipping-defaults saves-defaults lean-defaults motor-defaults
PROFILES_size-shipping := dataports shipping json
PROFILES_size-terse := downloads shipping-terse json-full saves lean motor
SIZE_PACK := build/host/bench/size/pack.c
SIZE_PATCHABLE := build/host/bench/size/patchable.c
PROFILES_size-fast := $(PROFILES_size)

# Each step is TARGET/VARIANT. The budgets are for the small build on Cortex-M0.
HELD_SIZE_STEPS := $(addprefix size/cortex-m0/,size-shipping size-terse size)
SIZE_STEPS := $(HELD_SIZE_STEPS) size/cortex-m0/size-fast size/cortex-m3/size size/cortex-m3/size-fast

# $(call size-table,STEPS) prints their rows under a heading.
size-table = printf 'profile\ttarget\tflash\tram\tstack\n' | cat - $(foreach step,$(1),\
	$(PROFILES_$(notdir $(step)):%=build/$(subst /,-,$(step:size/%=%))/bench/size/%.row))

TEST_STEPS += check-size
GENERATED += $(BUILD)/embedded/bench/size/pack.json.inc
build/lint/bench/size/%: LINT_FLAGS += -I$(BUILD)/embedded -I$(dir $(SIZE_PATCHABLE))
GENERATED += $(SIZE_PATCHABLE)

.PHONY: size check-size size-rows
size: $(SIZE_STEPS)
	$(call size-table,$(SIZE_STEPS)) >build/size.tsv
	awk -f bench/size/budgets.awk build/size.tsv

check-size: $(HELD_SIZE_STEPS)
	$(call size-table,$(HELD_SIZE_STEPS)) | awk -f bench/size/budgets.awk

$(SIZE_STEPS): size/%: $(SIZE_PACK) FORCE
	$(MAKE) TARGET=$(*D) VARIANT=$(*F) size-rows

ifeq ($(BUILD),build/host)
$(eval $(call program,bench/size/baker,bench/size/baker.c bench/size/game.c port/host/tool.c))
$(SIZE_PACK): $(BUILD)/bench/size/baker bench/size/pack.json
	$< bake --name baked --include game.h bench/size/pack.json >$@
$(SIZE_PACK): | $(SIZE_PATCHABLE)
$(SIZE_PATCHABLE): $(BUILD)/bench/size/baker bench/size/pack.json bench/size/mod.json
	$< pack --against bench/size/pack.json bench/size/mod.json >$(@D)/download.cbor
	od -An -v -tu1 $(@D)/download.cbor | sed 's/[0-9][0-9]*/&,/g' >$(@D)/download.inc
	$< bake --name baked --include game.h --patchable hull bench/size/pack.json >$@
endif

ifdef PROFILES_$(VARIANT)
SIZE := $(BUILD)/bench/size
SOURCES_dataports := bench/size/dataports.c
SOURCES_dataports-defaults := $(SOURCES_dataports)
SOURCES_shipping := bench/size/shipping.c bench/size/game.c $(SIZE_PACK)
SOURCES_shipping-defaults := $(SOURCES_shipping)
SOURCES_downloads := bench/size/downloads.c bench/size/game.c $(SIZE_PATCHABLE)
SOURCES_downloads-defaults := $(SOURCES_downloads)
$(call objects,$(SOURCES_downloads)): LOCAL_FLAGS := -Ibench/size -I$(dir $(SIZE_PATCHABLE))
SOURCES_saves := bench/size/saves.c
SOURCES_saves-defaults := $(SOURCES_saves)
SOURCES_lean := bench/size/lean.c
SOURCES_lean-defaults := $(SOURCES_lean)
SOURCES_motor := bench/size/motor.c $(BOARD_STORAGE)
SOURCES_motor-defaults := $(SOURCES_motor)
SOURCES_json := bench/size/json.c
SOURCES_json-full := $(SOURCES_json)
SOURCES_json-defaults := $(SOURCES_json)
SOURCES_shipping-terse := $(SOURCES_shipping)
SOURCES_everything := bench/size/everything.c bench/size/game.c
SOURCES_first-calls := $(SOURCES_everything)
$(call objects,$(SIZE_PACK) bench/size/everything.c): LOCAL_FLAGS := -Ibench/size -I$(BUILD)/embedded
$(call objects,bench/size/everything.c): $(BUILD)/embedded/bench/size/pack.json.inc

define profile_rules
$(call program,bench/size/$(1)-painted,bench/size/paint.c $(SOURCES_$(1)))
$(SIZE)/$(1).elf: $(ARCHIVE) $(LINKER_SCRIPTS) \
		$(call objects,bench/size/start.c $(SOURCES_$(1)) port/bare/memory.c)
	mkdir -p $$(@D)
	$$(LINK) $$(filter %.o,$$^) $$(KEPT) $(ARCHIVE) $(BOARD_LIBS) -o $$@
endef
$(foreach profile,$(PROFILES_$(VARIANT)),$(eval $(call profile_rules,$(profile))))

# Each symbol outside the tool that a public header names.
$(SIZE)/everything.elf: KEPT = $$($(NM) -gj --defined-only \
	$(filter-out $(BUILD)/obj/src/tool/%,$(LIBRARY_OBJECTS)) | while read -r symbol; do \
	grep -rqwE "$${symbol%%_hash_*}_?" include && echo "-u $$symbol"; done)

# The same program, with only the calls of the first release.
$(SIZE)/first-calls.elf: bench/size/first_calls.txt
$(SIZE)/first-calls.elf: KEPT = $$($(NM) -gj --defined-only $(LIBRARY_OBJECTS) | while read -r symbol; do \
	grep -qx "$${symbol%%_hash_*}" bench/size/first_calls.txt && echo "-u $$symbol"; done)

size-rows: $(PROFILES_$(VARIANT):%=$(SIZE)/%.row)

$(SIZE)/%.row: $(SIZE)/%.elf $(SIZE)/%-painted.elf $(wildcard bench/size/*.py)
	$(RUN) $(word 2,$^) </dev/null >$@.run 2>$@.log || \
		{ cat $@.run $@.log; echo "The profile $* does not work."; exit 1; }
	python3 -B bench/size/measure.py $(TARGET)$(if $(filter %-fast,$(VARIANT)),-fast) $(CROSS) $(BUILD) $* $$(cat $@.run) >$@

$(SIZE)/downloads.row $(SIZE)/downloads-defaults.row: $(SIZE)/%.row: | $(SIZE)/%.has-no-text
$(SIZE)/%.has-no-text: $(SIZE)/%.elf
	! $(NM) $< | grep -E 'json|xml|csv|decimal|lexer|dp_(input|parse|print_(bits|float|integer))' || \
		{ echo "A download must need no text parser."; exit 1; }
	touch $@

$(SIZE)/shipping.row: | baked-takes-no-ram
.PHONY: baked-takes-no-ram
baked-takes-no-ram: $(call objects,$(SIZE_PACK))
	! $(NM) $< | grep ' [bBdD] ' || { echo "A baked pack must take no RAM."; exit 1; }
endif
