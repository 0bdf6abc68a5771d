/* XML 1.0 behind the token interface, checked for well-formedness and not validated. An element's
 * members are its attributes, its children and its runs of text, in the order of the file. A
 * DOCTYPE is skipped, so the only entities are the five that XML defines. */
#ifndef DP_XML_XML_LEXER_H
#define DP_XML_XML_LEXER_H

#include "../serial/token.h"

extern const dp_syntax dp_xml_syntax;
dp_status dp_xml_value(dp_lexer *lexer);
dp_status dp_xml_next(dp_lexer *lexer);

/* Names the outermost element, as `next` does a child. */
dp_status dp_xml_name_root(dp_lexer *lexer);

/* As `next`, inside a start tag, but at its '>' it stops with DP_TOKEN_TEXT whatever follows. */
dp_status dp_xml_next_attribute(dp_lexer *lexer);

/* Steps over the text that comes next. Unlike dp_lexer_skip, it works in an element of text alone
 * that lies past the greatest depth. */
dp_status dp_xml_skip_text(dp_lexer *lexer);

/* After a child is skipped, a fast path past some or all of the next ones that have its name. */
void dp_xml_pass_same_named(dp_lexer *lexer);

#endif
