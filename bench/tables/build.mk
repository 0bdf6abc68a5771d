ifneq ($(filter host cortex-m3,$(TARGET)),)
BENCHMARKS += tables
endif

$(eval $(call program,bench/tables,bench/tables/main.c bench/bench.c))

# On a board the program fails if a table costs more than JSON, or its cost grows too fast.
ifeq ($(TARGET),cortex-m3)
board-tests: $(BUILD)/bench/tables.run
endif
