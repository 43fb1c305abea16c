#include "fg-etl-history.h"

#include <stdlib.h>

static int
compare_meanings (const void *first, const void *second)
{
  const FgEtlMeaning *a = first;
  const FgEtlMeaning *b = second;

  if (a->id != b->id)
    return FG_COMPARE (a->id, b->id);
  if (a->from_ns != b->from_ns)
    return FG_COMPARE (a->from_ns, b->from_ns);
  return a->is_start != b->is_start ? FG_COMPARE (a->is_start, b->is_start) : FG_COMPARE (a->value, b->value);
}

/* Keeps each id's starts, and its earliest record of any kind: a recording into memory names what was running
 * only at its end. */
void
fg_etl_history_settle (FgVector *history)
{
  FgEtlMeaning *all = history->data;
  gsize n_all = history->len;

  if (n_all == 0)
    return;
  qsort (all, n_all, sizeof *all, compare_meanings);
  history->len = 1;
  for (gsize i = 1; i < n_all; i++)
    if (all[i].is_start || all[i].id != all[history->len - 1].id)
      all[history->len++] = all[i];
}

/* @until_ns: (inout) (optional): is lowered to when the answer may next change
 * Returns: (transfer none) (nullable): the latest start of @id up to @time_ns, or else its earliest record.
 */
const FgEtlMeaning *
fg_etl_history_find (const FgVector *history, guint64 id, gint64 time_ns, gint64 *until_ns)
{
  const FgEtlMeaning *all = history->data;
  gsize next = 0;

  for (gsize high = history->len; next < high;)
    {
      gsize middle = next + (high - next) / 2;

      if (all[middle].id < id || (all[middle].id == id && all[middle].from_ns <= time_ns))
        next = middle + 1;
      else
        high = middle;
    }

  gboolean has_later = next < history->len && all[next].id == id;
  if (has_later && until_ns != NULL)
    *until_ns = MIN (*until_ns, all[next].from_ns);
  if (next > 0 && all[next - 1].id == id)
    return &all[next - 1];
  return has_later ? &all[next] : NULL;
}
