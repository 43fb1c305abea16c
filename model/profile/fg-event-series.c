#include "fg-event-series.h"

#include "fg-order-stats.h"
#include "fg-time-sort.h"

typedef struct
{
  gint64 time_ns;
  double amount;
} Event;

static void
sort_with_amounts (gint64 *times_ns, double *amounts, gsize count)
{
  g_auto (FgVector) pairs = FG_VECTOR_INIT (Event);
  Event *events = fg_vector_extend (&pairs, count);

  for (gsize i = 0; i < count; i++)
    events[i] = (Event){ times_ns[i], amounts[i] };
  fg_sort_by_time (&pairs);
  for (gsize i = 0; i < count; i++)
    {
      times_ns[i] = events[i].time_ns;
      amounts[i] = events[i].amount;
    }
}

/* Returns: a view of the events in time order, valid until the log changes. */
FgEventSeries
fg_event_log_sort (FgEventLog *self)
{
  gint64 *times_ns = self->times_ns.data;
  gsize count = self->times_ns.len;
  gsize n_sorted = 1;

  while (n_sorted < count && times_ns[n_sorted - 1] <= times_ns[n_sorted])
    n_sorted++;
  if (n_sorted < count && self->amounts.len > 0)
    sort_with_amounts (times_ns, self->amounts.data, count);
  else if (n_sorted < count)
    fg_sort_by_time (&self->times_ns);
  return (FgEventSeries){ times_ns, self->amounts.data, count };
}

void
fg_event_log_clear (FgEventLog *self)
{
  fg_vector_clear (&self->times_ns);
  fg_vector_clear (&self->amounts);
}

/* Returns: how many events come before @time_ns. */
gsize
fg_event_series_find (const FgEventSeries *self, gint64 time_ns)
{
  return fg_count_before (self->times_ns, self->n_events, sizeof *self->times_ns, time_ns);
}

gsize
fg_event_series_count (const FgEventSeries *self, FgRange range)
{
  return fg_event_series_find (self, MAX (range.start_ns, range.end_ns))
         - fg_event_series_find (self, range.start_ns);
}

/* Returns: the amounts in @range added up. An event with none counts as 1. */
double
fg_event_series_sum (const FgEventSeries *self, FgRange range)
{
  if (self->amounts == NULL)
    return (double) fg_event_series_count (self, range);

  gsize end = fg_event_series_find (self, range.end_ns);
  double sum = 0;
  for (gsize i = fg_event_series_find (self, range.start_ns); i < end; i++)
    sum += self->amounts[i];
  return sum;
}
