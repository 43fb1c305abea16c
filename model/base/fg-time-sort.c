/* Recorders write a buffer for each processor, so their events come in long runs that are already in order.
 * Merging those runs takes a fraction of the time of qsort(). */
#include "fg-time-sort.h"

#include <string.h>

/* Items are handled as so many words, of which the first is the time. */
static const gint64 *
find_run_end (const gint64 *item, const gint64 *end, gsize n_words)
{
  if (item == end)
    return end;
  while (item + n_words < end && item[n_words] >= item[0])
    item += n_words;
  return item + n_words;
}

static gint64 *
merge (const gint64 *left, const gint64 *middle, const gint64 *end, gsize n_words, gint64 *out)
{
  const gint64 *right = middle;

  while (left < middle && right < end)
    {
      const gint64 **earlier = *right < *left ? &right : &left;

      for (gsize i = 0; i < n_words; i++)
        *out++ = *(*earlier)++;
    }

  const gint64 *rest = left < middle ? left : right;
  gsize n_left = (gsize) ((middle - left) + (end - right));
  memcpy (out, rest, n_left * sizeof *out);
  return out + n_left;
}

/* Sorts @items, which begin with a gint64 and have not been shared. Those of one time keep their order. */
void
fg_sort_by_time (FgVector *items)
{
  gsize n_words = items->item_size / sizeof (gint64);
  gsize length = items->len * n_words;
  gint64 *from = items->data;

  g_assert (items->item_size % sizeof (gint64) == 0 && items->shared == NULL);
  if (length == 0 || find_run_end (from, from + length, n_words) == from + length)
    return;

  g_autofree gint64 *spare = g_new (gint64, length);
  gint64 *to = spare;
  for (gsize n_runs = 0; n_runs != 1;)
    {
      const gint64 *end = from + length;
      gint64 *out = to;

      n_runs = 0;
      for (const gint64 *left = from; left < end; n_runs++)
        {
          const gint64 *middle = find_run_end (left, end, n_words);
          const gint64 *next = find_run_end (middle, end, n_words);

          out = merge (left, middle, next, n_words, out);
          left = next;
        }

      gint64 *merged = to;
      to = from;
      from = merged;
    }
  if (from == spare)
    memcpy (items->data, spare, length * sizeof *spare);
}
