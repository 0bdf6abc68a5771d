/* JSON's syntax, behind the token interface. */
#ifndef DP_JSON_JSON_H
#define DP_JSON_JSON_H

#include "../core/token.h"

extern const dp_syntax dp_json_syntax;

#endif
