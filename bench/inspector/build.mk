# make bench-inspector: the page at 115,200 baud, and the flash of the command group.
.PHONY: bench-inspector remote-size
ifeq ($(BUILD),build/host)
bench-inspector: $(BUILD)/racer-tune node-packages
	node bench/inspector/measure.js $<
	$(MAKE) TARGET=cortex-m0 VARIANT=size remote-size
endif

# A program with the full console, linked without the group and with it.
REMOTE_BUDGET := 4096
ifeq ($(VARIANT),size)
flash-with = $$($(LINK) $(1) $^ $(BOARD_LIBS) -o $(BUILD)/remote.elf && \
	$(CROSS)size $(BUILD)/remote.elf | awk 'END { print $$1 + $$2 }')

size-rows: $(if $(filter cortex-m0,$(TARGET)),remote-size)
remote-size: $(call objects,bench/size/start.c bench/size/everything.c bench/size/game.c \
		port/bare/memory.c) $(ARCHIVE)
	more=$$(($(call flash-with,-u dp_remote_commands) - $(call flash-with,))) && \
	echo "dp_remote_commands adds $$more bytes of flash, of $(REMOTE_BUDGET)" && \
	test $$more -gt 0 -a $$more -le $(REMOTE_BUDGET)
endif
