PACKAGES_FOR_BENCH += libhts-dev uthash-dev libabsl-dev libboost1.81-dev
BENCHMARKS += dataports

DATAPORT_BENCH := $(addprefix bench/dataports/,main.c workload.c dataport.c literals.c scan.c)
HASH_PEERS := $(call if-installed,htslib/khash.h,bench/dataports/khash.c) \
	$(call if-installed,uthash.h,bench/dataports/uthash.c)

ifeq ($(TARGET),host)
ABSL_PEER := $(call if-installed,absl/container/flat_hash_map.h,bench/dataports/absl.cpp)
DATAPORT_BENCH += $(HASH_PEERS) $(ABSL_PEER) \
	$(call if-installed,boost/unordered/unordered_flat_map.hpp,bench/dataports/boost.cpp) \
	$(call if-installed,ankerl/unordered_dense.h,bench/dataports/unordered_dense.cpp)
$(call objects,bench/dataports/unordered_dense.cpp): LOCAL_FLAGS += $(PEER_FLAGS)
$(BUILD)/bench/dataports: LOCAL_LIBS = \
	$(if $(ABSL_PEER),$(shell pkg-config --libs absl_flat_hash_map)) -lstdc++ -lm
else ifneq ($(wildcard /usr/include/newlib),)
# The peers take their headers from newlib, and on Arm its tuned strcmp. uthash needs a large heap.
DATAPORT_BENCH += $(if $(filter cortex-m3 cortex-m7,$(TARGET)),$(HASH_PEERS) bench/heap.c,\
	$(filter %/khash.c,$(HASH_PEERS)))
$(call objects,$(HASH_PEERS)): LOCAL_FLAGS += -isystem /usr/include/newlib -idirafter /usr/include
$(BUILD)/bench/dataports$(EXE): LOCAL_LIBS := $(if $(filter arm-%,$(CROSS)),-lc)
endif

ifneq ($(filter cortex-m0 gba,$(TARGET)),)
$(call objects,$(DATAPORT_BENCH)): LOCAL_FLAGS += -DMAX_NAMES=196
endif

$(eval $(call program,bench/dataports,$(DATAPORT_BENCH) bench/bench.c))
