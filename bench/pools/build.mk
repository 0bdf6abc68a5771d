PACKAGES_FOR_BENCH += librttr-dev
BENCHMARKS += pools

POOL_BENCH := bench/pools/main.c bench/bench.c
ifeq ($(TARGET),host)
BENCHMARKS += $(call if-counted,pools)
RTTR_PEER := $(call if-installed,rttr/type,bench/pools/rttr.cpp)
CAST_PEERS := $(if $(shell command -v $(CXX)),bench/pools/dynamic_cast.cpp $(RTTR_PEER))
POOL_BENCH += $(CAST_PEERS)
$(BUILD)/bench/pools: LOCAL_LIBS = $(if $(CAST_PEERS),$(if $(RTTR_PEER),-lrttr_core) -lstdc++)
endif

$(eval $(call program,bench/pools,$(POOL_BENCH)))
