/* CBOR as a format: saves, and plain CBOR that is read as the same JSON would be. */
#ifndef DP_CBOR_CBOR_H
#define DP_CBOR_CBOR_H

#include "../serial/format.h"

extern const dp_read_format dp_cbor_reading;

#endif
