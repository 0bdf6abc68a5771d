PACKAGES_FOR_BENCH += librttr-dev
BENCHMARKS += properties

PROPERTY_BENCH := bench/properties/main.c
ifeq ($(TARGET),host)
PROPERTY_PEER := $(call if-installed,rttr/registration,bench/properties/rttr.cpp)
PROPERTY_BENCH += $(PROPERTY_PEER)
$(BUILD)/bench/properties: LOCAL_LIBS = $(if $(PROPERTY_PEER),-lrttr_core -lstdc++)
endif

$(eval $(call program,bench/properties,$(PROPERTY_BENCH) bench/bench.c))
