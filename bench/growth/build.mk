# It counts instructions, and needs the Cortex-M3 board's second block of RAM. The program fails if
# ten times the input costs over 13 times as much.
ifeq ($(TARGET),cortex-m3)
BENCHMARKS += growth
$(call objects,bench/growth/main.c): LOCAL_FLAGS += -DSPARE_RAM=0x21000000
board-tests: $(BUILD)/bench/growth.run
endif

$(eval $(call program,bench/growth,bench/growth/main.c bench/bench.c))
