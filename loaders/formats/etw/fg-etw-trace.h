/* What a trace of Event Tracing for Windows holds, whether it is read from its .etl file or from xperf's text
 * of it. Both loaders hand their events to this, so that they give the same figures. */
#pragma once

#include "fg-builder.h"
#include "fg-pair-map.h"

typedef enum
{
  FG_ETW_SWITCHES,
  FG_ETW_WAKEUPS,
  FG_ETW_DPCS,
  FG_ETW_INTERRUPTS,
  FG_ETW_HARD_FAULTS,
  FG_ETW_READS, /* these three have bytes */
  FG_ETW_WRITES,
  FG_ETW_RECORDER_WRITES,
  FG_ETW_PROCESS_STARTS,
  FG_ETW_THREAD_STARTS,
  FG_ETW_PROCESSES, /* these four have +1 for a start and -1 for an end */
  FG_ETW_THREADS,
  FG_ETW_LISTED_PROCESSES, /* by xperf's `process -thread`, which overrules the events */
  FG_ETW_LISTED_THREADS,
  FG_ETW_WORKING_SET, /* these three have each process's last rundown */
  FG_ETW_COMMIT,
  FG_ETW_HANDLES,
  FG_ETW_N_SERIES,
} FgEtwSeries;

#define FG_ETW_N_RUNDOWN_FIGURES 3
/* Windows Performance Recorder writes to files with this in their names, in any letter case. */
#define FG_ETW_RECORDER_FILE "wpr_initiated_"

/* What an event says of a process or a thread. */
typedef enum
{
  FG_ETW_STARTS,
  FG_ETW_ENDS,
  FG_ETW_IS_THERE, /* when tracing began or ended */
} FgEtwLifeEvent;

typedef struct
{
  const char *program;
  guint32 pid;          /* 0 for Idle; FG_NONE if it is not known */
  guint32 id;           /* or FG_NONE. The idle threads share one id, so each goes by its CPU's number */
  const char *own_name; /* (nullable) */
} FgEtwThread;

typedef struct
{
  FgBuilder *builder;
  FgEventLog logs[FG_ETW_N_SERIES];
  gboolean is_stated[FG_ETW_N_SERIES]; /* if not, an empty log means "unknown" and not "none" */
  gint64 first_data_ns;                /* see FgProfile */
  gint64 end_ns;                       /* -1 until there is an event */
  gboolean is_end_fixed;               /* the last samples are cut short, and do not extend the trace */

  /* Each is NAN until stated. */
  double processors;
  double lost_events;
  double lost_buffers;

  FgVector cpu_rows; /* FgPoint: from xperf's `profile -util` */

  /*< private >*/
  GHashTable *marks;   /* as text, since two of xperf's outputs may state the same one */
  GHashTable *threads; /* the builder's, by their process and name */
  FgPairMap subject_ids;
  FgVector subjects; /* FgEtwSubject */
  gint64 closing_ns; /* when the closing rundown began */

  FgVector tracks; /* guint32, by thread: that of its samples, or FG_NONE */
  FgPairMap tally_ids;
  FgVector tallies;       /* FgEtwTally */
  FgVector cpu_estimates; /* FgPoint */
  guint32 n_sampled_cpus;
  gint64 interval_ns; /* 0 until stated */
  gint64 first_interval_ns;
} FgEtwTrace;

/* A process or a thread. */
typedef struct
{
  gboolean is_alive;
  gint64 end_ns;                            /* of the last to bear this id, or -1 */
  gint64 rundown_ns;                        /* or -1 */
  double rundown[FG_ETW_N_RUNDOWN_FIGURES]; /* in the order of their series */
} FgEtwSubject;

/* The samples of one second. */
typedef struct
{
  gint64 second;
  guint64 n_all;
  guint64 n_busy;
} FgEtwTally;

/* fg-etw-trace.c */
void fg_etw_trace_init (FgEtwTrace *self, FgBuilder *builder);
void fg_etw_trace_clear (FgEtwTrace *self);
void fg_etw_set_start (FgEtwTrace *self, gint64 file_time);
void fg_etw_add_mark (FgEtwTrace *self, gint64 time_ns, const char *label);
guint32 fg_etw_get_thread (FgEtwTrace *self, const FgEtwThread *thread);
guint32 fg_etw_get_module (FgEtwTrace *self, const char *file_name);
void fg_etw_trace_finish (FgEtwTrace *self);

/* fg-etw-lifetimes.c */
FgEtwSeries fg_etw_get_starts (FgEtwSeries lifetimes);
void fg_etw_add_life_event (FgEtwTrace *self, gint64 time_ns, FgEtwLifeEvent event, guint32 pid, guint32 tid);
void fg_etw_add_rundown (FgEtwTrace *self, gint64 time_ns, guint32 pid, const double *figures);
void fg_etw_finish_rundowns (FgEtwTrace *self);

/* fg-etw-samples.c */
void fg_etw_set_interval (FgEtwTrace *self, gint64 interval_ns);
guint32 fg_etw_get_track (FgEtwTrace *self, guint32 thread);
FgSpan *fg_etw_add_sample (FgEtwTrace *self, guint32 track, gint64 time_ns, guint32 cpu, gboolean is_idle);
void fg_etw_finish_samples (FgEtwTrace *self);

/* fg-etw-cpu.c and fg-etw-metrics.c */
void fg_etw_add_cpu_use (FgEtwTrace *trace);
void fg_etw_add_figures (FgEtwTrace *trace);
