/* The pieces of the grammar that the lexer's files share. */
#ifndef DP_XML_PARTS_H
#define DP_XML_PARTS_H

#include "../core/scan.h"
#include "xml.h"

/* Takes a name into `input.text`. */
dp_status dp_xml_take_name(dp_input *input, dp_xml_name *name);

/* Takes one character as it stands, if XML allows it. `expected` is what the file's end cuts off.
 */
dp_status dp_xml_take_raw(dp_input *input, uint32_t *character, const char *expected);
#define DP_XML_EXPECTED(text) (DP_CONFIG_MESSAGES ? (text) : NULL)

/* Takes the text that comes next into `input.text`. */
dp_status dp_xml_take_text(dp_lexer *lexer);

/* Takes a comment or a processing instruction, if one comes next. */
dp_status dp_xml_take_aside(dp_input *input, bool *is_taken);

/* Takes `=` and the opening quote, with the white space around them. */
dp_status dp_xml_take_equals(dp_input *input, int *quote);

/* Takes one attribute's name, or the tag's end, without looking for a repeat. */
dp_status dp_xml_take_attribute(dp_lexer *lexer, dp_xml_name *name);

/* Checks the whole of the innermost start tag for repeats, and leaves the cursor anywhere. */
dp_status dp_xml_check_attributes(dp_lexer *lexer);

/* Passes as much as is usual of the element just opened, which may be all of it. */
void dp_xml_pass_element(dp_lexer *lexer);

dp_status dp_xml_start(dp_lexer *lexer);
dp_status dp_xml_finish(dp_lexer *lexer);

#endif
