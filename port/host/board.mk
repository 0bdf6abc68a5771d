OPTIMISE := -O2
BOARD_SOURCES := port/host/board.c
BOARD_LDFLAGS := $(if $(filter Darwin,$(shell uname)),,-Wl,--gc-sections)
NM ?= nm
