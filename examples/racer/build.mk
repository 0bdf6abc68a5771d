RACER_SOURCES := $(wildcard examples/racer/*.c)
RACER_DATA := $(patsubst %,$(BUILD)/embedded/%.inc,$(wildcard examples/racer/data/*.*))

$(eval $(call program,racer,$(RACER_SOURCES)))
$(call objects,$(RACER_SOURCES)): LOCAL_FLAGS := -Iport -I$(BUILD)/embedded/examples/racer
$(call objects,examples/racer/content.c): $(RACER_DATA)
GENERATED += $(RACER_DATA)
LINT_FLAGS += -I$(BUILD)/embedded/examples/racer

.PHONY: demo
demo: $(BUILD)/racer$(EXE) | $(RUNNER)
	@$(RUN) $<
