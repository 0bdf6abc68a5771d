# make coverage: the lines and branches of src/ that the host's tests reach. Fragments give their
# own host steps to `coverage-runs` as prerequisites.
.PHONY: coverage coverage-runs
coverage:
	mkdir -p build/host-coverage
	find build/host-coverage -name '*.gcda' -delete
	$(MAKE) TARGET=host VARIANT=coverage coverage-runs
	python3 tests/coverage/report.py build/host-coverage $(LIBRARY_SOURCES)

coverage-runs: run-unit
