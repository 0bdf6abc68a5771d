PACKAGES_FOR_BENCH += nanopb libnanopb-dev libcbor-dev

SAVES_BENCH := bench/saves/main.c bench/loading/ships.c bench/bench.c
SHIPS_PB := $(BUILD)/bench/saves-peers/ships.pb

# Debian has both peers as libraries for the host alone.
ifeq ($(TARGET),host)
NANOPB_PEER := $(call if-installed,pb_encode.h,bench/saves/nanopb.c)
LIBCBOR_PEER := $(call if-installed,cbor.h,bench/saves/libcbor.c)
SAVES_BENCH += $(LIBCBOR_PEER) $(NANOPB_PEER) $(if $(strip $(NANOPB_PEER)),$(SHIPS_PB).c)
$(BUILD)/bench/saves: LOCAL_LIBS = $(if $(strip $(LIBCBOR_PEER)),-lcbor) \
	$(if $(strip $(NANOPB_PEER)),-lprotobuf-nanopb)
$(call objects,bench/saves/nanopb.c): LOCAL_FLAGS += -I$(dir $(SHIPS_PB))
$(call objects,bench/saves/nanopb.c): $(SHIPS_PB).c
GENERATED += $(SHIPS_PB).c
build/lint/bench/saves/nanopb.%: LINT_FLAGS += -isystem $(dir $(SHIPS_PB))
$(SHIPS_PB).c: bench/saves/ships.proto
	mkdir -p $(@D)
	nanopb_generator.py -q -I $(<D) -D $(@D) $(<F)
endif

# The ships take more RAM than the other boards have.
ifneq ($(filter host cortex-m3 cortex-m7,$(TARGET)),)
BENCHMARKS += saves
$(eval $(call program,bench/saves,$(SAVES_BENCH)))
endif
