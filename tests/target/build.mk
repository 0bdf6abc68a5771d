# A board must stop, and say why, at a stack overflow and at whichever of an unaligned load (u) and
# a store to a constant (c) it can catch. With asserts on, so must the lock in an unprivileged
# thread (p).
CATCHES_cortex-m0 := u
CATCHES_cortex-m7 := c $(if $(filter check,$(VARIANT)),u)
CATCHES_cortex-m3 := $(CATCHES_cortex-m7) $(if $(filter check,$(VARIANT)),p)
CATCHES_rv32 := c
CATCHES_mips-be := u

$(eval $(call program,tests/target/faults/faults,tests/target/faults/faults.c))

.PHONY: run-faults
run-faults: $(BUILD)/tests/target/faults/faults$(EXE)
	for mistake in s $(CATCHES_$(TARGET)); do \
		said=$$(echo $$mistake | $(RUN) $< 2>&1); \
		case $$?,$$mistake,$$said in 4,s,*'fault: stack overflow'* | 4,[uc],*'fault: at 0x'* | \
			*,p,*'unprivileged thread'*) ;; \
		*) echo "FAILED: $(TARGET) let mistake $$mistake pass: $$said"; exit 1 ;; esac; \
	done

run-unit: $(if $(ONLY),,$(if $(QEMU),run-faults))
