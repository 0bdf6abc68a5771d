/* Each profile is a program that does its job, checks the result, and returns whether all went
 * well. It is linked twice: with start.c to be measured, and with the board and paint.c to be run.
 */
#ifndef PROFILE_H
#define PROFILE_H

#include <dataport/dataport.h>

bool profile_run(void);

#endif
