/* Context switches. Tracy keeps each thread's runs on a processor, and only for the program's own threads. */
#include <glib/gi18n.h>

#include "fg-tracy-capture.h"

/* Reasons that mark an entry as no run: the thread was woken as the capture ended, or it is a fiber. */
#define REASON_WOKEN 254
#define REASON_FIBER 99

typedef struct
{
  gint64 woken_ns;
  FgRange range; /* its end is negative if it ran to the end of the capture */
  guint8 cpu;
  guint8 reason;
  guint8 state; /* in which it left the processor */
} Run;

/* Below 100, the codes are those of the Windows kernel; above, they stand for Linux's letters. */
static FgThreadState
decode_state (guint8 code)
{
  switch (code)
    {
    case 1:   /* ready */
    case 2:   /* running */
    case 3:   /* standby */
    case 7:   /* deferred ready */
    case 103: /* R */
      return FG_THREAD_READY;
    case 5:   /* waiting */
    case 6:   /* transition */
    case 101: /* D */
    case 102: /* I */
    case 104: /* S */
    case 105: /* T */
    case 106: /* t */
    case 110: /* P */
      return FG_THREAD_BLOCKED;
    default:
      return FG_THREAD_UNKNOWN;
    }
}

/* dt woken, dt start, dt end, u8 processor, u8 reason, u8 state, 8, from 0.11.3 on: 1 */
static Run
read_run (FgTracyCapture *self, gint64 *time_ns)
{
  FgBinary *in = &self->in;
  Run run = { .woken_ns = fg_tracy_advance (in, time_ns) };

  run.range.start_ns = fg_tracy_advance (in, time_ns);
  run.range.end_ns = fg_tracy_advance (in, time_ns);
  run.cpu = fg_binary_u8 (in);
  run.reason = fg_binary_u8 (in);
  run.state = fg_binary_u8 (in);
  fg_binary_skip (in, fg_tracy_is_since (self, 0, 11, 3) ? 9 : 8);
  return run;
}

/* @arrivals: (element-type FgSwitch): gets the switches to the thread */
static void
read_runs (FgTracyCapture *self, guint32 thread, FgEventLog *starts, FgVector *arrivals)
{
  gint64 time_ns = 0;
  gint64 left_ns = 0;

  FG_TRACY_FOR_EACH (&self->in, n_left)
    {
      Run run = read_run (self, &time_ns);

      if (!fg_tracy_admit (self, run.range.start_ns))
        continue;
      fg_event_log_add (starts, run.range.start_ns);
      if (thread == FG_NONE || run.reason == REASON_FIBER)
        continue;

      /* A thread can be woken while it is still on its way off the processor. */
      gint64 woken_ns = MIN (MAX (run.woken_ns, left_ns + 1), run.range.start_ns);
      fg_builder_add_wakeup (self->builder, &(FgWakeup){ woken_ns, thread, FG_NONE, FG_NONE });
      if (run.reason == REASON_WOKEN || (run.range.end_ns >= 0 && run.range.end_ns <= run.range.start_ns))
        continue;
      FG_VECTOR_PUSH (arrivals, FgSwitch) =
          (FgSwitch){ run.range.start_ns, run.cpu, FG_NONE, FG_THREAD_UNKNOWN, thread };
      left_ns = run.range.end_ns;
      if (left_ns >= 0)
        fg_builder_add_switch (self->builder,
                               &(FgSwitch){ left_ns, run.cpu, thread, decode_state (run.state), FG_NONE });
    }
}

/* An FgMetricFunc. Switches are the capture's only series of events. */
static double
count_switches (const FgMetric *metric, const FgMetricInput *input)
{
  gsize count = 0;

  for (gsize i = 0; i < input->n_ranges; i++)
    count += fg_event_series_count (&input->profile->event_series[0], input->ranges[i]);
  return (double) count;
}

/* [u64 thread, [run]] */
void
fg_tracy_read_switches (FgTracyCapture *self)
{
  g_auto (FgEventLog) starts = FG_EVENT_LOG_INIT;
  g_auto (FgVector) arrivals = FG_VECTOR_INIT (FgSwitch);

  FG_TRACY_FOR_EACH (&self->in, n_left)
    read_runs (self, fg_tracy_map_lookup (&self->threads, fg_binary_u64 (&self->in)), &starts, &arrivals);
  /* Added last, so that a thread arrives after the one that leaves its processor at the same time. */
  for (gsize i = 0; i < arrivals.len; i++)
    fg_builder_add_switch (self->builder, &FG_VECTOR_AT (&arrivals, FgSwitch, i));
  if (self->in.has_failed || starts.times_ns.len == 0)
    return;
  fg_builder_take_events (self->builder, &starts);
  fg_builder_add_metric (self->builder,
                         &(FgMetric){ "context_switches", _ ("Context switches"), "", count_switches });
}
