/* Links the shared sample types into each test here. */
#include "../../sample/sample_types.c" /* NOLINT(bugprone-suspicious-include) */
