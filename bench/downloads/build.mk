# The program packs the ships with the tool, which takes more RAM than the other boards have.
ifneq ($(filter host cortex-m3,$(TARGET)),)
BENCHMARKS += downloads
$(eval $(call program,bench/downloads,bench/downloads/main.c bench/loading/ships.c bench/bench.c))
endif
