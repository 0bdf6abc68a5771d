/* Plain CBOR as the tokens of the JSON that says the same. */
#ifndef DP_CBOR_CBOR_LEXER_H
#define DP_CBOR_CBOR_LEXER_H

#include "../serial/token.h"

extern const dp_syntax dp_cbor_syntax;

#endif
