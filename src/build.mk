ARCHIVE := $(BUILD)/libdataport.a
LIBRARY_SOURCES := $(sort $(wildcard src/*/*.c))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))

all: $(ARCHIVE)

# These keep compilers from calling bcmp or a stack guard, which a bare target lacks.
$(LIBRARY_OBJECTS): LOCAL_FLAGS := -fno-builtin-bcmp -fno-stack-protector -U_FORTIFY_SOURCE

# The folders change when a file is removed.
$(ARCHIVE): $(LIBRARY_OBJECTS) $(sort $(dir $(LIBRARY_SOURCES)))
	rm -f $@
	$(AR) qcs $@ $(LIBRARY_OBJECTS)
	echo "built $@"
