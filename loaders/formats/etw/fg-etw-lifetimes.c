/* Which processes and threads are alive, and the memory that each process has at its last rundown. */
#include <string.h>

#include "fg-etw-trace.h"

/* @lifetimes: FG_ETW_PROCESSES or FG_ETW_THREADS */
FgEtwSeries
fg_etw_get_starts (FgEtwSeries lifetimes)
{
  return lifetimes == FG_ETW_PROCESSES ? FG_ETW_PROCESS_STARTS : FG_ETW_THREAD_STARTS;
}

/* Returns: (transfer none): valid until the next call. */
static FgEtwSubject *
get_subject (FgEtwTrace *self, guint32 pid, guint32 tid)
{
  guint32 index = fg_pair_map_number (&self->subject_ids, pid, tid);

  if (index == self->subjects.len)
    FG_VECTOR_PUSH (&self->subjects, FgEtwSubject) = (FgEtwSubject){ .end_ns = -1, .rundown_ns = -1 };
  return &FG_VECTOR_AT (&self->subjects, FgEtwSubject, index);
}

/* These must come in time order. What has no start was there from time zero.
 * @tid: FG_NONE for the process itself */
void
fg_etw_add_life_event (FgEtwTrace *self, gint64 time_ns, FgEtwLifeEvent event, guint32 pid, guint32 tid)
{
  FgEtwSeries series = tid != FG_NONE ? FG_ETW_THREADS : FG_ETW_PROCESSES;

  if (event == FG_ETW_STARTS)
    {
      fg_event_log_add (&self->logs[fg_etw_get_starts (series)], time_ns);
      self->is_stated[fg_etw_get_starts (series)] = TRUE;
    }
  /* Starts and ends give a total only if the trace lists what else was running. */
  if (event == FG_ETW_IS_THERE)
    self->is_stated[series] = TRUE;
  if (pid == 0)
    return;

  FgEtwSubject *subject = get_subject (self, pid, tid);
  if (!subject->is_alive && (event == FG_ETW_STARTS || subject->end_ns < 0))
    {
      fg_event_log_add_amount (&self->logs[series], event == FG_ETW_STARTS ? time_ns : 0, 1);
      subject->is_alive = TRUE;
    }
  if (subject->is_alive && event == FG_ETW_ENDS)
    {
      fg_event_log_add_amount (&self->logs[series], time_ns, -1);
      subject->is_alive = FALSE;
      subject->end_ns = time_ns;
    }
}

/* @figures: (array fixed-size=3): the working set, the commit and the handles */
void
fg_etw_add_rundown (FgEtwTrace *self, gint64 time_ns, guint32 pid, const double *figures)
{
  FgEtwSubject *subject = get_subject (self, pid, FG_NONE);

  if (pid != 0 && time_ns >= subject->rundown_ns)
    {
      subject->rundown_ns = time_ns;
      memcpy (subject->rundown, figures, sizeof subject->rundown);
    }
}

void
fg_etw_finish_rundowns (FgEtwTrace *self)
{
  for (gsize i = 0; i < self->subjects.len; i++)
    {
      const FgEtwSubject *subject = &FG_VECTOR_AT (&self->subjects, FgEtwSubject, i);

      for (gsize k = 0; subject->rundown_ns >= 0 && k < FG_ETW_N_RUNDOWN_FIGURES; k++)
        {
          fg_event_log_add_amount (&self->logs[FG_ETW_WORKING_SET + k], subject->rundown_ns,
                                   subject->rundown[k]);
          self->is_stated[FG_ETW_WORKING_SET + k] = TRUE;
        }
      if (subject->rundown_ns > subject->end_ns)
        self->closing_ns = MIN (self->closing_ns, subject->rundown_ns);
    }
}
