# make TARGET=cortex-m3 VARIANT=watched bench ONLY=holds
ifeq ($(TARGET)-$(VARIANT),cortex-m3-watched)
BENCHMARKS += holds
endif

$(eval $(call program,bench/holds,bench/holds/main.c bench/bench.c))
