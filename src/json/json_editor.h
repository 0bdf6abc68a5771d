/* Editing JSON in place. */
#ifndef DP_JSON_JSON_EDITOR_H
#define DP_JSON_JSON_EDITOR_H

#include "../serial/edit.h"

extern const dp_editor dp_json_editor;

#endif
