/* Frameglass's trace of its own work, as Chrome JSON. Until it is started, timing a slice costs only a
 * check of a flag. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name; /* (nullable): plain ASCII that outlives the slice; NULL if nothing is being traced */
  gint64 start_us;
  gint64 thread_start_us;
} FgTraceSlice;

/* The slice that marks frames in such a trace. */
#define FG_SELF_TRACE_FRAME "Frameglass frame"

gboolean fg_self_trace_start (const char *path, GError **error);
gboolean fg_self_trace_is_on (void);
void fg_self_trace_flush (void);
gboolean fg_self_trace_stop (GError **error);

FgTraceSlice fg_self_trace_begin (const char *name);
void fg_self_trace_end (FgTraceSlice *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgTraceSlice, fg_self_trace_end)

/* A slice from here to the end of the block. */
#define FG_TIME_BLOCK(name)                                                                                  \
  g_auto (FgTraceSlice) G_PASTE (timing_, __LINE__) G_GNUC_UNUSED = fg_self_trace_begin (name)
