# make greenhouse [TARGET=cortex-m0]   bakes crops.json with greenhouse-tool, and links greenhouse
# make run-greenhouse [TARGET=...]     also runs it
GREENHOUSE := examples/greenhouse
GREENHOUSE_CROPS := build/host/crops.c

ifeq ($(TARGET),host)
GREENHOUSE_HARDWARE := $(GREENHOUSE)/desktop.c
else ifdef BOARD_STORAGE
GREENHOUSE_HARDWARE := $(GREENHOUSE)/controller.c $(BOARD_STORAGE)
endif

ifeq ($(BUILD),build/host)
$(eval $(call program,greenhouse-tool,$(GREENHOUSE)/tool.c $(GREENHOUSE)/types.c port/host/tool.c))
$(GREENHOUSE_CROPS): $(BUILD)/greenhouse-tool $(GREENHOUSE)/crops.json
	$< bake --name crops $(GREENHOUSE)/crops.json >$@
else
$(GREENHOUSE_CROPS): $(addprefix $(GREENHOUSE)/,crops.json types.c greenhouse.h)
	$(MAKE) TARGET=host VARIANT= $@
endif

ifdef GREENHOUSE_HARDWARE
$(eval $(call program,greenhouse,\
	$(GREENHOUSE)/main.c $(GREENHOUSE)/types.c $(GREENHOUSE_HARDWARE) $(GREENHOUSE_CROPS)))
$(BUILD)/obj/$(GREENHOUSE)/%.o: LOCAL_FLAGS := -Iport
$(call objects,$(GREENHOUSE_CROPS)): private LOCAL_FLAGS := -I$(GREENHOUSE)

.PHONY: greenhouse run-greenhouse
greenhouse: $(BUILD)/greenhouse$(EXE)

run-greenhouse: TIME_LIMIT := 0
run-greenhouse: $(BUILD)/greenhouse$(EXE)
	$(RUN) $<
endif
