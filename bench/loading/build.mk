PACKAGES_FOR_BENCH += libsimdjson-dev rapidjson-dev libcjson-dev libjsmn-dev librapidxml-dev \
	libpugixml-dev valgrind

LOADING_BENCH := $(addprefix bench/loading/,main.c measure.c ships.c dataport.c peers.c) \
	tests/corpus/weapon_types.c bench/bench.c $(BUILD)/bench/weapons_path.c
JSMN_PEER := $(call if-installed,jsmn.h,bench/loading/jsmn.c)

ifeq ($(TARGET),host)
BENCHMARKS += loading $(call if-counted,loading)
LOADING_CXX_PEERS := $(call if-installed,simdjson.h,bench/loading/simdjson.cpp) \
	$(call if-installed,rapidjson/document.h,bench/loading/rapidjson.cpp) \
	$(call if-installed,rapidxml/rapidxml.hpp,bench/loading/rapidxml.cpp) \
	$(call if-installed,pugixml.hpp,bench/loading/pugixml.cpp)
CJSON_PEER := $(call if-installed,cjson/cJSON.h,bench/loading/cjson.c)
LOADING_BENCH += $(LOADING_CXX_PEERS) $(CJSON_PEER) $(JSMN_PEER)
$(BUILD)/bench/loading: LOCAL_LIBS = $(if $(CJSON_PEER),-lcjson) \
	$(if $(filter %simdjson.cpp,$(LOADING_CXX_PEERS)),-lsimdjson) \
	$(if $(filter %pugixml.cpp,$(LOADING_CXX_PEERS)),-lpugixml) \
	$(if $(strip $(LOADING_CXX_PEERS)),-lstdc++)
# These peers choose their vector code as they compile. Callgrind knows nothing past AVX2.
$(call objects,$(LOADING_CXX_PEERS)): LOCAL_FLAGS += \
	$(if $(shell grep -sm1 avx2 /proc/cpuinfo),-march=haswell)
else ifneq ($(filter cortex-m3 cortex-m7,$(TARGET)),)
# The files take more RAM than the other boards have.
BENCHMARKS += loading
ifneq ($(and $(JSMN_PEER),$(wildcard /usr/include/newlib)),)
LOADING_BENCH += $(JSMN_PEER) bench/heap.c
$(call objects,$(JSMN_PEER) bench/loading/measure.c): LOCAL_FLAGS += -idirafter /usr/include -DWITH_NEWLIB
$(BUILD)/bench/loading$(EXE): LOCAL_LIBS := -lc -lnosys
endif
endif

$(eval $(call program,bench/loading,$(LOADING_BENCH)))

WEAPONS_PATH = const char weapons_path[] = "$(if $(CORPUS),$(abspath $(CORPUS))/wz2100_weapons.json)";
$(BUILD)/bench/weapons_path.c: FORCE
	mkdir -p $(@D)
	echo '$(WEAPONS_PATH)' | cmp -s - $@ || echo '$(WEAPONS_PATH)' >$@
