/* The line editor, for terminals that know the VT100's keys and its "erase to end of line". */
#ifndef DP_CONSOLE_EDITOR_H
#define DP_CONSOLE_EDITOR_H

#include "session.h"

/* Adds a byte at the cursor, and shows nothing. One too many spoils the line. */
void dp_line_insert(dp_console *console, char byte);

/* Takes out the bytes from the cursor to `place`, on either side of it, and shows nothing. */
void dp_line_cut_to(dp_console *console, size_t place);

/* Shows the prompt and the line over whatever the row holds. */
void dp_line_draw(dp_console *console);

/* Takes any key but Enter. */
void dp_line_edit(dp_console *console, char byte);

/* Puts the line in the history, which loses its oldest lines to make room. */
void dp_line_remember(dp_console *console);

/* Empties the line. */
void dp_line_reset(dp_console *console);

/* Completes the word before the cursor as far as it can, or else lists the choices. */
void dp_line_complete(dp_console *console);

#endif
