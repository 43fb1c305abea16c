/* Finds timestamps that are too coarse to order the slices, as when C++ prints them with six digits. */
#include <glib/gi18n.h>
#include <stdlib.h>

#include "fg-chrome-trace.h"

/* Only a thread's last slices are looked at: a floating-point clock is coarsest there. */
#define N_CHECKED 1024
/* So many calls of one function do not start at one instant, whereas a caller and its callee may. */
#define MIN_REPEATS 3
/* Among fewer starts than this, a common divisor is chance, and repeats at one instant are recursion. */
#define MIN_STARTS 8

/* Returns: the greatest common divisor of the start times, or 0 if that is a microsecond or less. */
static gint64
find_step (const FgSpan *slices, gsize n_slices)
{
  gint64 step_ns = 0;

  for (gsize i = 0; i < n_slices; i++)
    {
      for (gint64 other = ABS (slices[i].start_ns); other != 0;)
        {
          gint64 rest = step_ns % other;

          step_ns = other;
          other = rest;
        }
      if (step_ns != 0 && step_ns <= FG_US)
        return 0;
    }
  return step_ns;
}

static int
compare_slices (const void *first, const void *second)
{
  const FgSpan *a = first;
  const FgSpan *b = second;

  return a->start_ns != b->start_ns ? FG_COMPARE (a->start_ns, b->start_ns) : FG_COMPARE (a->node, b->node);
}

/* Round times alone prove nothing: slices shorter than a step must also fall on one instant. */
static gboolean
is_coarse (const FgVector *all, gboolean has_exponents)
{
  gsize n_slices = MIN (all->len, N_CHECKED);
  const FgSpan *last = &FG_VECTOR_AT (all, FgSpan, all->len - n_slices);
  gint64 step_ns = find_step (last, n_slices);
  guint n_repeats = 1;
  guint n_starts = 1;
  gboolean has_repeats = FALSE;

  if (step_ns == 0)
    return FALSE;

  g_autofree FgSpan *slices = g_memdup2 (last, n_slices * sizeof *last);
  qsort (slices, n_slices, sizeof *slices, compare_slices);
  for (gsize i = 1; i < n_slices; i++)
    {
      gboolean is_tie = slices[i].start_ns == slices[i - 1].start_ns && slices[i].length_ns < step_ns;
      gboolean is_repeat = is_tie && slices[i].length_ns > 0 && slices[i].node == slices[i - 1].node;

      n_repeats = is_repeat ? n_repeats + 1 : 1;
      n_starts += slices[i].start_ns != slices[i - 1].start_ns;
      has_repeats |= n_repeats >= MIN_REPEATS;
      if (is_tie && has_exponents)
        return TRUE;
    }
  return has_repeats && n_starts >= MIN_STARTS;
}

/* Call it once every slice has a length. */
void
fg_chrome_check_clock (FgChromeTrace *trace)
{
  for (guint i = 0; i < trace->threads->len; i++)
    {
      const FgChromeThread *thread = g_ptr_array_index (trace->threads, i);

      if (thread->slices != NULL && thread->slices->len > 1
          && is_coarse (thread->slices, trace->json.has_time_exponents))
        {
          fg_builder_warn (
              trace->builder, 1,
              _ ("The timestamps (ts) are too coarse to order the events, so nesting, self times "
                 "and frames are unreliable; write them with all their digits"));
          return;
        }
    }
}
