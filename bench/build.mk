# make bench [TARGET=board] [ONLY=topic]: each folder here is one program that prints rows of
# case, implementation, unit and value. Peers are measured when their packages are installed.
PACKAGES_FOR_BENCH := g++ pkg-config libnewlib-arm-none-eabi
BENCHMARKS :=

$(BUILD)/obj/bench/%.o: LOCAL_FLAGS := -Iport -Ibench

$(BUILD)/obj/%.o: %.cpp $(BUILD)/flags
	mkdir -p $(@D)
	$(CXX) -std=c++17 $(WARNINGS) -Iinclude $(COMMON_FLAGS) $(LOCAL_FLAGS) -DNDEBUG -MMD -MP -c $< -o $@

# Peers that Debian lacks, or has in an old version, come from conda-forge: make bench-peers.
PEERS ?= build/peers
PEER_FLAGS := $(if $(wildcard $(PEERS)/include),-isystem $(PEERS)/include)
comma := ,
PEER_LDFLAGS := $(if $(PEER_FLAGS),-L$(PEERS)/lib -Wl$(comma)-rpath$(comma)$(abspath $(PEERS))/lib)

# $(call if-installed,HEADER,SOURCE) is SOURCE where the peer's header is there. A peer whose header
# is not is reported as skipped, by the name of its source.
SKIPPED_PEERS :=
if-installed = $(if $(wildcard /usr/include/$(1) $(PEERS)/include/$(1)),$(2),\
	$(eval SKIPPED_PEERS += $(basename $(notdir $(2)))))

# On the host, TOPIC-counts runs TOPIC again for its instruction counts.
if-counted = $(if $(shell command -v valgrind),$(1)-counts)
$(BUILD)/bench/%-counts: bench/callgrind $(BUILD)/bench/%
	cp $< $@

include $(wildcard bench/*/build.mk)

CHOSEN_BENCHMARKS = $(if $(ONLY),$(filter $(ONLY),$(BENCHMARKS)),$(BENCHMARKS))
BENCH_PROGRAMS = $(CHOSEN_BENCHMARKS:%=$(BUILD)/bench/%$(EXE))

.PHONY: bench bench-deps bench-peers
bench-peers:
	micromamba create -q -y -p $(abspath $(PEERS)) -c conda-forge simdjson unordered_dense

bench-deps:
	tests/packages install $(PACKAGES_FOR_BENCH)

# One program at a time, so that they do not disturb each other.
bench: TIME_LIMIT := 600
bench: $(BENCH_PROGRAMS) | $(RUNNER)
	printf 'case\timplementation\tunit\tvalue\n' >$(BUILD)/bench.tsv
	for program in $^; do $(RUN) $$program </dev/null >>$(BUILD)/bench.tsv || exit 1; done
	for peer in $(sort $(SKIPPED_PEERS)); do printf 'not installed\t%s\tskipped\t0\n' $$peer; done >>$(BUILD)/bench.tsv
	awk -f bench/table.awk $(BUILD)/bench.tsv

# bench/FOLDER runs the benchmarks in build/FOLDER. A board's plain folder has the small build, and
# the host's has the fast one.
COUNTED_FOLDERS := $(foreach board,$(filter-out cortex-m7,$(BOARDS)),$(board) $(board)-fast)
HELD_FOLDERS := cortex-m3 cortex-m3-fast cortex-m0 cortex-m0-fast
BENCH_VARIANT = $(lastword $(subst -, ,$(filter %-fast %-small %-watched,$*)))
$(addprefix bench/,$(COUNTED_FOLDERS) cortex-m3-watched host host-small): bench/%: FORCE
	$(MAKE) TARGET=$(patsubst %-$(BENCH_VARIANT),%,$*) VARIANT=$(BENCH_VARIANT) bench >/dev/null \
		$(if $(TOPICS_$*),ONLY="$(TOPICS_$*)")
TOPICS_cortex-m3-watched := holds
TOPICS_host-small := dataports loading

# Instruction counts are exact, so they can be held: bench-check fails if one of Dataport's has
# grown by more than 5% over bench/recorded, and bench-record rewrites that.
.PHONY: bench-check bench-record
bench-check bench-record: bench-%:
	$(MAKE) $(ON_ALL_CORES) CORPUS= TOPICS_host="loading-counts pools-counts" \
		$(addprefix bench/,$(HELD_FOLDERS) host)
	python3 -B bench/counts.py $* $(HELD_FOLDERS) host

# Measures everything and rewrites docs/performance.md. The host is timed last, and alone.
.PHONY: bench-report
bench-report:
	$(MAKE) $(ON_ALL_CORES) $(addprefix bench/,$(COUNTED_FOLDERS) cortex-m3-watched)
	$(MAKE) $(ON_ALL_CORES) size >/dev/null
	$(MAKE) bench/host
	$(MAKE) bench/host-small
	python3 -B bench/write_page.py $(PEERS)
