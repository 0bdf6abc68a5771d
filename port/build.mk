$(BUILD)/obj/port/%.o: LOCAL_FLAGS := -Iport

# $(BUILD)/embedded/PATH.inc is a file's bytes as an initialiser list, for boards with no files.
$(BUILD)/embedded/%.inc: %
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@
