BENCHMARKS += machines

$(eval $(call program,bench/machines,bench/machines/main.c bench/bench.c))
