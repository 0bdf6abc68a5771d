# 20,000 definitions need the Cortex-M3 board's second block of RAM, which other boards lack.
ifneq ($(filter host cortex-m3,$(TARGET)),)
BENCHMARKS += packs
endif
ifeq ($(TARGET),cortex-m3)
$(call objects,bench/packs/main.c): LOCAL_FLAGS += -DSPARE_RAM=0x21000000
endif

$(eval $(call program,bench/packs,bench/packs/main.c bench/packs/workload.c bench/bench.c))

# On a board the program fails if ten times the input costs over 13 times as much, or more stack.
ifeq ($(TARGET),cortex-m3)
board-tests: $(BUILD)/bench/packs.run
endif
