# The host bakes each pack and dumps it from text; each target must dump the same from baked C.
#   make check-bake [TARGET=board]   packs with every kind of field and every shape
#   make check-schema                the schema, under a real validator
PACKAGES_FOR_TESTS += clang python3-jsonschema

# Debian's own Python, which sees Debian's packages.
SYSTEM_PYTHON := /usr/bin/python3

BAKED := $(if $(filter host,$(TARGET)),$(BUILD),build/host)/tests/bake
BAKE_FILES_kinds := tests/bake/data/every_kind.json tests/bake/data/patch.json $(BAKED)/long.json
BAKE_FILES_shapes := tests/bake/data/shapes.json
BAKE_FILES_weapons = $(CORPUS)/wz2100_weapons.json
BAKE_TYPES_kinds := tests/bake/kinds.c
BAKE_TYPES_frozen := $(BAKE_TYPES_kinds)
BAKE_TYPES_shapes := tests/unit/shapes/gear.c
BAKE_TYPES_weapons := tests/corpus/weapon_types.c

# One byte more than C11 promises for a string literal, and then exactly that many.
$(BAKED)/long.json:
	mkdir -p $(@D)
	printf '{"long": {"_extends": "hull", "crew": ["%04096d", "%04095d"]}}' 1 2 >$@

define baking_rules
$(call program,tests/bake/$(1)-tool,\
	$(addprefix tests/bake/,tool.c dump.c $(1)_tool.c) $(BAKE_TYPES_$(1)) port/host/tool.c)

$(BAKED)/$(1).c: $(BAKED)/$(1)-tool $(BAKE_FILES_$(1))
	$$< bake $(BAKE_FILES_$(1)) >$$@
	$$< bake $(BAKE_FILES_$(1)) | cmp - $$@
	$$< dump-all $(BAKE_FILES_$(1)) >$(BAKED)/$(1).json
endef

ifeq ($(TARGET),host)
$(foreach pack,kinds shapes weapons,$(eval $(call baking_rules,$(pack))))

# frozen.inc is what the first release baked. Games keep such files, so it is never baked again.
$(BAKED)/frozen.c: tests/bake/data/frozen.inc tests/bake/data/frozen.json $(BAKED)/kinds-tool
	cp $< $@
	$(BAKED)/kinds-tool dump-all tests/bake/data/frozen.json >$(BAKED)/frozen.json
endif

define baked_rules
$(call program,tests/bake/$(1)-baked,\
	tests/bake/baked.c tests/bake/dump.c $(BAKE_TYPES_$(1)) $(BAKED)/$(1).c)
$(call objects,$(BAKED)/$(1).c): LOCAL_FLAGS := $(STRICT) -I$(dir $(BAKE_TYPES_$(1)))
endef
$(foreach pack,kinds shapes frozen weapons,$(eval $(call baked_rules,$(pack))))

# Lines are joined because the GBA's log breaks long ones. On a board, nothing baked may take RAM.
$(addprefix compare-baked-,kinds shapes frozen weapons): compare-baked-%: \
		$(BUILD)/tests/bake/%-baked$(EXE) FORCE | $(RUNNER)
	$(RUN) $< </dev/null >$<.json
	tr -d '\n' <$<.json >$<.joined
	tr -d '\n' <$(BAKED)/$*.json | cmp - $<.joined || { diff $(BAKED)/$*.json $<.json; exit 1; }
	$(if $(CROSS),! $(NM) $(call objects,$(BAKED)/$*.c) | grep ' [bBdD] ')
	echo "$(notdir $(BUILD)): the baked pack \"$*\" dumps the same as its text"

.PHONY: check-bake check-baked-with-clang check-schema check-shapes corpus-baked
check-bake:
	$(MAKE) TARGET=host VARIANT= build/host/tests/bake/kinds.c build/host/tests/bake/shapes.c
	$(MAKE) compare-baked-kinds compare-baked-shapes

check-baked-with-clang: $(BAKED)/kinds.c
	clang $(STRICT) -Iinclude -Itests/bake -fsyntax-only $<

check-schema: $(BAKED)/kinds-tool $(BUILD)/racer-tool
	$(SYSTEM_PYTHON) -B tests/bake/schema_test.py $^

check-shapes: $(BAKED)/shapes-tool
	$(SYSTEM_PYTHON) -B tests/bake/shapes_test.py $<

ifeq ($(TARGET),host)
TEST_STEPS += compare-baked-frozen check-baked-with-clang check-schema
$(BOARDS:%=test-on-%): $(BAKED)/kinds.c $(BAKED)/shapes.c
check-tests: compare-baked-kinds compare-baked-shapes check-shapes
coverage-runs: compare-baked-kinds compare-baked-shapes check-shapes check-schema

corpus: corpus-baked
corpus-baked: compare-baked-weapons
	$(MAKE) TARGET=mips-be compare-baked-weapons
$(BAKED)/weapons-tool: | corpus-folder
else
board-tests: compare-baked-kinds compare-baked-shapes
endif
