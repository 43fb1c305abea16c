/* The data gathered so far from xperf's outputs for one trace. */
#pragma once

#include "fg-decode.h"
#include "fg-loader.h"
#include "fg-xperf-fields.h"

typedef enum
{
  FG_XPERF_SWITCHES,
  FG_XPERF_WAKEUPS,
  FG_XPERF_DPCS,
  FG_XPERF_INTERRUPTS,
  FG_XPERF_HARD_FAULTS,
  FG_XPERF_READS, /* these three have bytes */
  FG_XPERF_WRITES,
  FG_XPERF_RECORDER_WRITES,
  FG_XPERF_PROCESS_STARTS,
  FG_XPERF_THREAD_STARTS,
  FG_XPERF_PROCESSES, /* these four have +1 for a start and -1 for an end */
  FG_XPERF_THREADS,
  FG_XPERF_LISTED_PROCESSES, /* by `process -thread`, which overrules the dump */
  FG_XPERF_LISTED_THREADS,
  FG_XPERF_WORKING_SET, /* these three have each process's last rundown */
  FG_XPERF_COMMIT,
  FG_XPERF_HANDLES,
  FG_XPERF_N_SERIES,
} FgXperfSeries;

typedef struct _FgXperfDumper FgXperfDumper;
typedef struct _FgXperfSamples FgXperfSamples;

typedef struct
{
  FgBuilder *builder;
  FgEventLog logs[FG_XPERF_N_SERIES];
  gboolean is_stated[FG_XPERF_N_SERIES]; /* if not, an empty log means "unknown" and not "none" */
  gint64 end_ns;
  gint64 closing_ns; /* when the closing rundown began */

  /* Each is NAN until stated. */
  double processors;
  double lost_events;
  double lost_buffers;

  FgVector cpu_rows;      /* FgPoint: from `profile -util` */
  FgVector cpu_estimates; /* FgPoint: from samples */
  guint32 n_sampled_cpus;

  GHashTable *seen;    /* marks and lifetimes, as two outputs may state the same one */
  gsize n_cpu_columns; /* under the last `profile -util` heading of this file */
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
void fg_xperf_samples_set_interval (FgXperfSamples *self, gint64 interval_ns);
void fg_xperf_samples_add (FgXperfSamples *self, gint64 time_ns, const FgXperfProcess *process, guint32 tid,
                           guint32 cpu, FgText function);
void fg_xperf_samples_add_frame (FgXperfSamples *self, gint64 time_ns, guint32 tid, gboolean is_innermost,
                                 FgText function);
void fg_xperf_samples_finish (FgXperfSamples *self);

/* fg-xperf-actions.c */
gboolean fg_xperf_actions_know (FgText line);
gboolean fg_xperf_actions_read (FgXperfTrace *trace, FgText line);
char *fg_xperf_dup_name (FgXperfTrace *trace, FgText bytes);
void fg_xperf_add_mark (FgXperfTrace *trace, gint64 time_ns, FgText label);

/* fg-xperf-cpu.c and fg-xperf-metrics.c */
void fg_xperf_add_cpu_use (FgXperfTrace *trace);
void fg_xperf_add_figures (FgXperfTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgXperfDumper, fg_xperf_dumper_free)
