# One workload, from a timer interrupt on each QEMU board and from threads under ThreadSanitizer.
TEST_STEPS += check-threads check-between-holds

check-between-holds:
	$(MAKE) TARGET=cortex-m3 VARIANT=watched build/cortex-m3-watched/tests/concurrency/between_holds.run

check-threads:
	$(MAKE) VARIANT=threads build/host-threads/tests/concurrency/threads.run

ifeq ($(VARIANT),threads)
$(eval $(call program,tests/concurrency/threads,\
	tests/concurrency/threads.c tests/concurrency/workload.c port/host/lock.c))
# ThreadSanitizer cannot start where the kernel scatters memory widely. Where a container forbids
# turning that off, it has to try as things are.
RUN = timeout 120 $(shell setarch -R true 2>/dev/null && echo setarch -R)
else ifeq ($(VARIANT),watched)
$(eval $(call program,tests/concurrency/between_holds,\
	tests/concurrency/between_holds.c tests/target/runner.c))
else ifdef QEMU
$(eval $(call program,tests/concurrency/interrupts,\
	tests/concurrency/interrupts.c tests/concurrency/workload.c tests/target/runner.c))
board-tests: $(BUILD)/tests/concurrency/interrupts.run
endif
