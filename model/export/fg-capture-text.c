#include "fg-capture-text.h"

#include <glib/gi18n.h>

#include "fg-format.h"

static char *
dup_load_figures (const FgScope *scope)
{
  double peak = NAN;
  double shortest_ns = NAN;
  double longest_ns = NAN;

  FG_FOR_EACH_FRAME (scope->selection, i)
    {
      const FgFrame *frame = &scope->frames->frames[i];
      double budget_ns = fg_scope_get_budget_ns (scope, frame);

      if (frame->cost_ns == FG_NO_TIME)
        continue;
      peak = fmax (peak, fg_ratio ((double) frame->cost_ns, budget_ns));
      shortest_ns = fmin (shortest_ns, budget_ns);
      longest_ns = fmax (longest_ns, budget_ns);
    }

  g_autofree char *length = fg_format_clock (scope->profile->duration_ns);
  g_autofree char *shortest = fg_format_duration (shortest_ns);
  g_autofree char *longest = fg_format_duration (longest_ns);
  if (g_str_equal (shortest, longest))
    /* Translators: such as "5:14 recorded · peak load 157% · buffer 5.33 ms" */
    return g_strdup_printf (_ ("%s recorded · peak load %.0f%% · buffer %s"), length, 100 * peak, longest);
  /* Translators: such as "5:14 recorded · peak load 157% · buffers from 5.33 ms to 10.7 ms" */
  return g_strdup_printf (_ ("%s recorded · peak load %.0f%% · buffers from %s to %s"), length, 100 * peak,
                          shortest, longest);
}

/* @stats: those of @scope, in which some frame has a cost. Returns: (transfer full) */
char *
fg_dup_capture_figures (const FgScope *scope, const FgFrameStats *stats)
{
  const FgFrameWords *words = scope->frames->words;

  if (words->cost_is_load)
    return dup_load_figures (scope);

  g_autofree char *median = fg_format_duration (stats->median_ns);
  g_autofree char *p99 = fg_format_duration (stats->p99_ns);
  g_autofree char *worst = fg_format_duration (stats->max_ns);
  if (words->has_frame_rate && !fg_profile_has_calls (scope->profile) && stats->mean_ns > 0)
    /* Translators: such as "Average 59.8 FPS · median frame 16.7 ms · worst 85.4 ms" */
    return g_strdup_printf (_ ("Average %.1f FPS · median frame %s · worst %s"), 1e9 / stats->mean_ns, median,
                            worst);
  /* Translators: such as "Frame time: median 16.7 ms · p99 41.0 ms · worst 85.4 ms" */
  return g_strdup_printf (_ ("%s: median %s · p99 %s · worst %s"), _ (words->cost_title), median, p99, worst);
}
