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

# Instruction counts are exact, so they can be held: bench-check fails if one of Dataport's has
# grown by more than 5% over bench/recorded, and bench-record rewrites that.
.PHONY: bench-check bench-record
bench-check bench-record: bench-%:
	$(MAKE) TARGET=cortex-m3 bench >/dev/null
	python3 bench/counts.py $* build/cortex-m3/bench.tsv bench/recorded/cortex-m3.tsv
	$(MAKE) TARGET=host ONLY="loading-counts pools-counts" bench >/dev/null
	python3 bench/counts.py $* build/host/bench.tsv bench/recorded/host.tsv

# Measures everything, one target at a time, and rewrites docs/performance.md.
.PHONY: bench-report
bench-report:
	for target in host $(BOARDS); do $(MAKE) TARGET=$$target bench >/dev/null || exit 1; done
	$(MAKE) size >/dev/null
	python3 bench/write_page.py $(BOARDS)
