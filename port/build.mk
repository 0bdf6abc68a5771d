$(BUILD)/obj/port/%.o: LOCAL_FLAGS := -Iport

# $(BUILD)/embedded/PATH.inc is a file's bytes as an initialiser list, for boards with no files.
$(BUILD)/embedded/%.inc: %
	mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

# The tool's stdio adapter and the file device use the C library, so they have their own archive.
ifeq ($(TARGET),host)
TOOL_ARCHIVE := $(BUILD)/libdataport_tool.a
all: $(TOOL_ARCHIVE)
$(TOOL_ARCHIVE): $(call objects,$(wildcard port/host/tool*.c) port/host/file_device.c)
	rm -f $@
	$(AR) qcs $@ $^
endif

PREFIX := /usr/local
.PHONY: install
install: all
	port/install/install $(BUILD) '$(DESTDIR)' "$(PREFIX:~/%=$(HOME)/%)" $(COMPILE)
