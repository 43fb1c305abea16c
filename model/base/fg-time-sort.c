/* Recorders write a buffer for each processor, so their events come in long runs that are already in order.
 * Merging just the parts of those runs that overlap takes a fraction of the time of qsort(). */
#include "fg-time-sort.h"

#include <string.h>

#include "fg-order-stats.h"

/* Merges the runs from @start to @middle and from there to @end. Items are handled as so many words, of which
 * the first is the time. */
static void
merge (gint64 *start, gint64 *middle, const gint64 *end, gsize n_words, FgVector *spare)
{
  if (*(middle - n_words) <= *middle)
    return;

  gsize n_in_place =
      fg_count_before (start, (gsize) (middle - start) / n_words, n_words * sizeof *start, *middle);
  gint64 *out = start + n_in_place * n_words;
  gsize length = (gsize) (middle - out);

  spare->len = 0;

  const gint64 *left = memcpy (fg_vector_extend (spare, length), out, length * sizeof *out);
  const gint64 *left_end = left + length;
  for (const gint64 *right = middle; left < left_end && right < end; out += n_words)
    {
      gboolean is_right_first = *right < *left;
      const gint64 *first = is_right_first ? right : left;

      for (gsize i = 0; i < n_words; i++)
        out[i] = first[i];
      right += is_right_first ? n_words : 0;
      left += is_right_first ? 0 : n_words;
    }
  memcpy (out, left, (gsize) (left_end - left) * sizeof *out);
}

/* Sorts @items, which begin with a gint64 and have not been shared. Those of one time keep their order. */
void
fg_sort_by_time (FgVector *items)
{
  gsize n_words = items->item_size / sizeof (gint64);
  gsize length = items->len * n_words;
  gint64 *words = items->data;
  g_auto (FgVector) run_starts = FG_VECTOR_INIT (gsize);
  g_auto (FgVector) spare = FG_VECTOR_INIT (gint64);

  g_assert (items->item_size % sizeof (gint64) == 0 && items->shared == NULL);
  for (gsize i = 0; i < length; i += n_words)
    if (i == 0 || words[i] < words[i - n_words])
      FG_VECTOR_PUSH (&run_starts, gsize) = i;

  gsize n_runs = run_starts.len;
  FG_VECTOR_PUSH (&run_starts, gsize) = length;

  const gsize *starts = run_starts.data;
  for (gsize width = 1; width < n_runs; width *= 2)
    for (gsize run = 0; run + width < n_runs; run += 2 * width)
      merge (words + starts[run], words + starts[run + width], words + starts[MIN (run + 2 * width, n_runs)],
             n_words, &spare);
}
