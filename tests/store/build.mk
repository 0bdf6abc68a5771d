# The tool against images of a store that the library did not write.
ifeq ($(TARGET),host)
.PHONY: check-store-images
check-tests coverage-runs: check-store-images
check-store-images: $(BUILD)/sample-tool
	python3 -B tests/store/image_test.py $<
endif
