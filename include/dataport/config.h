/* Build settings. Give the same -D flags to the archive and to the game; where a setting changes a
 * layout, a mismatch fails to link. Write each value as a plain decimal number. */
#ifndef DATAPORT_CONFIG_H
#define DATAPORT_CONFIG_H

/* The longest name, in bytes, that a manager copies. */
#ifndef DP_CONFIG_NAME_MAX
#define DP_CONFIG_NAME_MAX 63
#endif

/* The deepest nesting that is read or written. */
#ifndef DP_CONFIG_MAX_DEPTH
#define DP_CONFIG_MAX_DEPTH 32
#endif

/* 1 spends flash on speed, and 0 saves it: the fast build and the small one. Their results, layouts
 * and hashes are the same. */
#ifndef DP_CONFIG_FAST
#ifdef __OPTIMIZE_SIZE__
#define DP_CONFIG_FAST 0
#else
#define DP_CONFIG_FAST 1
#endif
#endif

/* 0 leaves the path and the cause out of errors; the status and the position remain. */
#ifndef DP_CONFIG_MESSAGES
#define DP_CONFIG_MESSAGES 1
#endif

/* 0 leaves out the code that reads and prints float and double; such fields are DP_UNSUPPORTED. */
#ifndef DP_CONFIG_FLOATS
#define DP_CONFIG_FLOATS 1
#endif

/* 0 leaves XML out of the calls that tell the format from the content. */
#ifndef DP_CONFIG_XML
#define DP_CONFIG_XML 1
#endif

/* 0 makes a small reader, for UTF-8 in memory. Reading through a callback, UTF-16, and flags,
 * dictionaries, polymorphic values, references and accessors in JSON are then DP_UNSUPPORTED. */
#ifndef DP_CONFIG_FULL_READER
#define DP_CONFIG_FULL_READER 1
#endif

/* 0 scans text without vector instructions, even where the processor has them. */
#ifndef DP_CONFIG_SIMD
#define DP_CONFIG_SIMD 1
#endif

/* 0 makes the console refuse to change definitions. */
#ifndef DP_CONFIG_TWEAKS
#define DP_CONFIG_TWEAKS 1
#endif

/* 0 makes dp_machine an opaque type, for a game whose machines are all constant or baked. */
#ifndef DP_CONFIG_MACHINE_FIELDS
#define DP_CONFIG_MACHINE_FIELDS 1
#endif

/* 0 leaves out the checks for programmer errors. */
#ifndef DP_CONFIG_ASSERTS
#ifdef NDEBUG
#define DP_CONFIG_ASSERTS 0
#else
#define DP_CONFIG_ASSERTS 1
#endif
#endif

/* 0 records no holders, and keeps the file and line of each dp_attach out of the program. */
#ifndef DP_CONFIG_HOLDERS
#define DP_CONFIG_HOLDERS 1
#endif

/* 1 keeps doc text and C member names in descriptors, for the tool's `schema` and `bake`. */
#ifndef DP_CONFIG_DOCS
#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define DP_CONFIG_DOCS 1
#else
#define DP_CONFIG_DOCS 0
#endif
#endif

#if DP_CONFIG_NAME_MAX < 1 || DP_CONFIG_NAME_MAX > 1000
#error "DP_CONFIG_NAME_MAX must be from 1 to 1000"
#endif
#if DP_CONFIG_MAX_DEPTH < 2 || DP_CONFIG_MAX_DEPTH > 255
#error "DP_CONFIG_MAX_DEPTH must be from 2 to 255"
#endif

#endif
