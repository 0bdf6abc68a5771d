# racer            the demo; it parses its data, from files on the host and from ROM on a board
# racer-tune       the same with a console
# racer-shipping   baked data and a download; no parser and no console
# racer-tool       the game's command-line tool
RACER := examples/racer
RACER_GAME := $(addprefix $(RACER)/,types.c track.c physics.c ship.c pilot.c camera.c race.c saves.c)
RACER_SCREEN := $(RACER)/main.c $(RACER)/terminal.c \
	$(if $(filter host,$(TARGET)),$(RACER)/desktop.c port/host/file_device.c)
RACER_TEXT := $(RACER)/content/$(if $(filter host,$(TARGET)),files,embedded).c
RACER_BAKED := $(RACER)/content/baked.c $(RACER)/content/racer_pack.c
RACER_DELIVERY := $(RACER)/content/delivery_$(if $(filter host,$(TARGET)),file,$(if $(filter gba,$(TARGET)),store,serial)).c
RACER_DATA := $(addprefix $(RACER)/data/,ships.json pilot.json handling.csv)
RACER_EMBEDDED := $(patsubst %,$(BUILD)/embedded/%.inc,$(RACER_DATA) $(RACER)/downloads/piranha.json \
	$(RACER)/content/piranha.cbor)
RACER_FLAGS := -Iport -Iport/gba -I$(RACER) -I$(BUILD)/embedded/$(RACER) \
	-DRACER_FOLDER='"$(abspath $(RACER))"'

$(BUILD)/obj/$(RACER)/%.o: LOCAL_FLAGS := $(RACER_FLAGS)
$(call objects,$(RACER)/content/embedded.c $(RACER)/content/delivery_store.c): $(RACER_EMBEDDED)
GENERATED += $(RACER_EMBEDDED)
build/lint/$(RACER)/%: LINT_FLAGS += $(RACER_FLAGS)

ifeq ($(TARGET),gba)
$(eval $(call program,racer,$(RACER_GAME) $(RACER_BAKED) $(RACER_DELIVERY) $(wildcard $(RACER)/gba/*.c)))
else
$(eval $(call program,racer,$(RACER_GAME) $(RACER_TEXT) $(RACER_SCREEN)))
$(eval $(call program,racer-tune,$(RACER_GAME) $(RACER_TEXT) $(RACER)/tune.c))
$(eval $(call program,racer-shipping,$(RACER_GAME) $(RACER_BAKED) $(RACER_DELIVERY) $(RACER_SCREEN)))
endif

.PHONY: demo tune inspect rom tools bake-racer
demo: $(BUILD)/racer$(EXE) | $(RUNNER)
	$(if $(filter host,$(TARGET)),$$(test -t 1 && echo env RACER_SAVE=$(BUILD)/racer.sav)) $(RUN) $<

tune: TIME_LIMIT := 0
tune: $(BUILD)/racer-tune$(EXE)
	$(RUN) $<

# QEMU's clock otherwise counts instructions.
RUN_IN_REAL_TIME = $(filter-out -icount shift=%,$(RUN))

# The game's tool runs on the host, whatever the game runs on.
inspect: TIME_LIMIT := 0
inspect: $(BUILD)/racer-tune$(EXE)
	$(MAKE) TARGET=host VARIANT= build/host/racer-tool
	exec python3 port/inspector/bridge.py --name 'the racer on $(TARGET)' \
		--apply 'build/host/racer-tool apply' --pack base $(RACER_DATA) -- $(RUN_IN_REAL_TIME) $<

rom:
	$(MAKE) TARGET=gba build/gba/racer.gba

# $(call bake-racer,DATA FILES) prints them as C, and pack-racer prints a download for them.
RACER_TOOLS := $(if $(filter host,$(TARGET)),$(BUILD),build/host)
RACER_BAKER := $(if $(filter host,$(TARGET)),$(BUILD)/racer-tool $(BUILD)/piranha.json)
bake-racer = $(RACER_TOOLS)/racer-tool bake --name racer_pack --patchable ship_class $(1)
pack-racer = $(RACER_TOOLS)/racer-tool pack $(addprefix --against ,$(1)) $(RACER_TOOLS)/piranha.json

ifeq ($(TARGET),host)
$(eval $(call program,racer-tool,$(RACER)/tool.c $(RACER)/types.c port/host/tool.c))
tools: $(BUILD)/racer-tool

# The download's ship, named as mounting its text names it.
$(BUILD)/piranha.json: $(RACER)/downloads/piranha.json
	mkdir -p $(@D)
	sed 's/"":/"piranha":/' $< >$@

# What it makes is kept with the source, so that a ROM needs only the cross compiler.
bake-racer: $(RACER_BAKER)
	$(call bake-racer,$(RACER_DATA)) >$(BUILD)/racer_pack.c
	$(call pack-racer,$(RACER_DATA)) >$(BUILD)/piranha.cbor
	cp $(BUILD)/racer_pack.c $(BUILD)/piranha.cbor $(RACER)/content
endif
