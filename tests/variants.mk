# Other ways to build a target, chosen with VARIANT=name.

ifeq ($(TARGET),host)
CHECK_FLAGS := -O1 -g -Werror -fsanitize=address,undefined -fno-sanitize-recover=all
else
CHECK_FLAGS := -Werror -DDP_CONFIG_ASSERTS=1 $(TRAP_UNALIGNED)
endif

# What the unit tests run in.
VARIANT_FLAGS_check = $(CHECK_FLAGS)
# Every name collides.
VARIANT_FLAGS_one-hash = -O1 -Werror -Itests/support -DDP_PORT_HEADER='"one_hash_port.h"'

VARIANT_FLAGS = $(VARIANT_FLAGS_$(VARIANT))
