# The unit test of a later game has the frozen download in it, since a board has no files.
FROZEN_DOWNLOAD := $(BUILD)/embedded/tests/compatibility/data/download.cbor.inc
GENERATED += $(FROZEN_DOWNLOAD)
$(call objects,tests/unit/download/later_game_test.c): $(FROZEN_DOWNLOAD)
$(call objects,tests/unit/download/later_game_test.c): LOCAL_FLAGS += -I$(BUILD)/embedded
build/lint/tests/unit/download/%: LINT_FLAGS += -I$(BUILD)/embedded
