# make greenhouse   builds greenhouse-tool, bakes crops.json with it, and links greenhouse
GREENHOUSE := examples/greenhouse

ifeq ($(TARGET),host)
$(eval $(call program,greenhouse-tool,$(GREENHOUSE)/tool.c $(GREENHOUSE)/types.c port/host/tool.c))
$(eval $(call program,greenhouse,$(GREENHOUSE)/main.c $(GREENHOUSE)/types.c $(BUILD)/crops.c))
$(call objects,$(BUILD)/crops.c): private LOCAL_FLAGS := -I$(GREENHOUSE)

$(BUILD)/crops.c: $(BUILD)/greenhouse-tool $(GREENHOUSE)/crops.json
	$< bake --name crops $(GREENHOUSE)/crops.json >$@

.PHONY: greenhouse
greenhouse: $(BUILD)/greenhouse
endif
