/* The data gathered so far from xperf's outputs for one trace. */
#pragma once

#include "etw/fg-etw-trace.h"
#include "fg-decode.h"
#include "fg-loader.h"
#include "fg-xperf-fields.h"

typedef struct _FgXperfDumper FgXperfDumper;
typedef struct _FgXperfSamples FgXperfSamples;

typedef struct
{
  FgEtwTrace etw;
  FgPairMap threads;     /* the builder's, by process and id */
  GHashTable *lifetimes; /* their lines, as two outputs may state the same one */
  gsize n_cpu_columns;   /* under the last `profile -util` heading of this file */
  gboolean is_in_tracestats;
  gboolean has_legacy_text; /* in this file */
} FgXperfTrace;

/* fg-xperf-dumper.c */
FgXperfDumper *fg_xperf_dumper_new (FgXperfTrace *trace);
void fg_xperf_dumper_free (FgXperfDumper *self);
gboolean fg_xperf_dumper_read (FgXperfDumper *self, FgText line, gboolean has_end);
guint fg_xperf_dumper_count_headers (const FgXperfDumper *self);
void fg_xperf_dumper_finish (FgXperfDumper *self);

/* fg-xperf-samples.c */
FgXperfSamples *fg_xperf_samples_new (FgXperfTrace *trace);
void fg_xperf_samples_free (FgXperfSamples *self);
void fg_xperf_samples_add (FgXperfSamples *self, gint64 time_ns, const FgXperfProcess *process, guint32 tid,
                           guint32 cpu, FgText function);
void fg_xperf_samples_add_frame (FgXperfSamples *self, gint64 time_ns, guint32 tid, gboolean is_innermost,
                                 FgText function);
void fg_xperf_samples_finish (FgXperfSamples *self);

/* fg-xperf-actions.c */
gboolean fg_xperf_actions_know (FgText line);
gboolean fg_xperf_actions_read (FgXperfTrace *trace, FgText line);
char *fg_xperf_dup_name (FgXperfTrace *trace, FgText bytes);
guint32 fg_xperf_get_thread (FgXperfTrace *trace, const FgXperfProcess *process, guint32 id);
void fg_xperf_add_mark (FgXperfTrace *trace, gint64 time_ns, FgText label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgXperfDumper, fg_xperf_dumper_free)
