# The gdb command in port/gdb, against a board of each byte order.
PACKAGES_FOR_TESTS += gdb-multiarch

ifneq ($(filter cortex-m3 mips-be,$(TARGET)),)
$(eval $(call program,tests/gdb/halted,tests/gdb/halted.c tests/sample/sample_types.c tests/sample/item_type.c))

.PHONY: check-gdb
board-tests: check-gdb
check-gdb: $(BUILD)/tests/gdb/halted$(EXE)
	tests/gdb/check $< $(QEMU)
endif
