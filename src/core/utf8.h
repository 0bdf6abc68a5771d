#ifndef DP_CORE_UTF8_H
#define DP_CORE_UTF8_H

#include "base.h"

/* The length of the first character among `available` bytes (one at least), or 0 if it is cut
 * off, overlong, a surrogate or past U+10FFFF. */
size_t dp_utf8_width(const char *bytes, size_t available);

/* Writes one to four bytes and returns how many. */
size_t dp_utf8_encode(uint32_t code_point, char *bytes);

/* Turns *high into the character that it and `low` stand for, if they are a surrogate pair. */
bool dp_join_surrogates(uint32_t *high, uint32_t low);

#endif
