TEST_STEPS += check-machine-building

check-machine-building: $(ARCHIVE)
	tests/machines/check $(ARCHIVE) $(BUILD)/machine-building
