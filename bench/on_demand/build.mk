ifneq ($(filter host cortex-m3,$(TARGET)),)
BENCHMARKS += on_demand
endif

$(eval $(call program,bench/on_demand,bench/on_demand/main.c bench/bench.c))
