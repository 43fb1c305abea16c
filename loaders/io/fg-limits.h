/* What a file may ask for. Each is well above real use, and is stated in docs/limits.md. */
#pragma once

#include <glib.h>

/* How much of a file's start is used to recognise its format. */
#define FG_HEAD_BYTES ((gsize) 64 << 10)
/* Bytes that must be in memory at once: one line, one string, one trace event. */
#define FG_MAX_RECORD_BYTES ((gsize) 256 << 20)
#define FG_MAX_JSON_DEPTH 250000
#define FG_MAX_STACK_DEPTH 1000000
#define FG_MAX_THREADS 100000
/* Compressed data may give this many bytes, and so many more for each of its own. */
#define FG_FREE_INFLATED_BYTES ((guint64) 32 << 20)
#define FG_MAX_INFLATION 200
