/* What the programs that compare a baked pack with its text share. */
#ifndef DUMP_H
#define DUMP_H

#include <dataport/tool.h>

/* Each game defines this, for tool.c. */
extern const dp_tool game_tool;

/* Prints every definition, abstract ones and fields that are not saved included, and checks that
 * its name finds it. Returns the exit status. */
int dump_pack(dp_library *library, const dp_pack *pack);

#endif
