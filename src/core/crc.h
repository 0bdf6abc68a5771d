#ifndef DP_CORE_CRC_H
#define DP_CORE_CRC_H

#include "base.h"

/* The CRC-32 of zlib and PNG. `crc` is 0 at first, or what the bytes before these gave. */
uint32_t dp_crc32(uint32_t crc, const void *bytes, size_t count);

#endif
