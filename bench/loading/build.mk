PACKAGES_FOR_BENCH += libsimdjson-dev rapidjson-dev libcjson-dev libjsmn-dev librapidxml-dev \
	libpugixml-dev valgrind
BENCHMARKS += loading

JSMN_PEER := $(call if-installed,jsmn.h,bench/loading/jsmn.c)
LOADING_BENCH := $(addprefix bench/loading/,main.c measure.c ships.c sheet.c dataport.c peers.c) \
	$(JSMN_PEER) tests/corpus/weapon_types.c bench/bench.c $(BUILD)/bench/corpus_folder.c

ifeq ($(TARGET),host)
BENCHMARKS += $(call if-counted,loading)
LOADING_CXX_PEERS := $(call if-installed,simdjson.h,bench/loading/simdjson.cpp) \
	$(call if-installed,rapidjson/document.h,bench/loading/rapidjson.cpp) \
	$(call if-installed,rapidxml/rapidxml.hpp,bench/loading/rapidxml.cpp) \
	$(call if-installed,pugixml.hpp,bench/loading/pugixml.cpp)
CJSON_PEER := $(call if-installed,cjson/cJSON.h,bench/loading/cjson.c)
LOADING_BENCH += $(LOADING_CXX_PEERS) $(CJSON_PEER)
$(BUILD)/bench/loading: LOCAL_LIBS = $(PEER_LDFLAGS) $(if $(CJSON_PEER),-lcjson) \
	$(if $(filter %simdjson.cpp,$(LOADING_CXX_PEERS)),-lsimdjson) \
	$(if $(filter %pugixml.cpp,$(LOADING_CXX_PEERS)),-lpugixml) \
	$(if $(strip $(LOADING_CXX_PEERS)),-lstdc++)
# These peers choose their vector code as they compile. Callgrind knows nothing past AVX2.
$(call objects,$(LOADING_CXX_PEERS)): LOCAL_FLAGS += $(PEER_FLAGS) \
	$(if $(shell grep -sm1 avx2 /proc/cpuinfo),-march=haswell)
else
$(call objects,$(JSMN_PEER)): LOCAL_FLAGS += -idirafter /usr/include
endif

# The Game Boy Advance opens no files, and has 256 KiB for those that it makes.
ifeq ($(TARGET),gba)
$(call objects,$(filter bench/loading/%,$(LOADING_BENCH))): LOCAL_FLAGS += -DSHIP_COUNT=32
else ifneq ($(CORPUS),)
LOADING_BENCH := $(sort $(LOADING_BENCH) bench/loading/corpus.c $(wildcard tests/corpus/*_types.c))
endif

$(eval $(call program,bench/loading,$(LOADING_BENCH)))

CORPUS_FOLDER = const char corpus_folder[] = "$(if $(CORPUS),$(abspath $(CORPUS))/)";
$(BUILD)/bench/corpus_folder.c: FORCE
	mkdir -p $(@D)
	echo '$(CORPUS_FOLDER)' | cmp -s - $@ || echo '$(CORPUS_FOLDER)' >$@
