/* Things that happen too often to be markers. Each keeps its own time, so any range counts them exactly. */
#pragma once

#include "fg-types.h"
#include "fg-vector.h"

typedef struct
{
  const gint64 *times_ns; /* in order */
  const double *amounts;  /* (nullable): one for each time */
  gsize n_events;
} FgEventSeries;

/* A series in the making, in any order. Either every event has an amount or none has. */
typedef struct
{
  FgVector times_ns; /* gint64 */
  FgVector amounts;  /* double */
} FgEventLog;

#define FG_EVENT_LOG_INIT ((FgEventLog){ FG_VECTOR_INIT (gint64), FG_VECTOR_INIT (double) })

static inline void
fg_event_log_add (FgEventLog *self, gint64 time_ns)
{
  FG_VECTOR_PUSH (&self->times_ns, gint64) = time_ns;
}

static inline void
fg_event_log_add_amount (FgEventLog *self, gint64 time_ns, double amount)
{
  fg_event_log_add (self, time_ns);
  FG_VECTOR_PUSH (&self->amounts, double) = amount;
}

FgEventSeries fg_event_log_sort (FgEventLog *self);
void fg_event_log_clear (FgEventLog *self);

gsize fg_event_series_find (const FgEventSeries *self, gint64 time_ns);
gsize fg_event_series_count (const FgEventSeries *self, FgRange range);
double fg_event_series_sum (const FgEventSeries *self, FgRange range);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgEventLog, fg_event_log_clear)
