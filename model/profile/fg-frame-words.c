#include "fg-frame-words.h"

#include <glib/gi18n.h>

static char *
dup_frame_count (gulong count)
{
  return g_strdup_printf (ngettext ("%lu frame", "%lu frames", count), count);
}

static char *
dup_chosen_frame_count (gulong count)
{
  return g_strdup_printf (ngettext ("%lu chosen frame", "%lu chosen frames", count), count);
}

static char *
dup_frame_range (gulong first, gulong last)
{
  if (first == last)
    return g_strdup_printf (_ ("Frame %lu"), first);
  return g_strdup_printf (_ ("Frames %lu–%lu"), first, last);
}

static char *
dup_interval_count (gulong count)
{
  return g_strdup_printf (ngettext ("%lu interval", "%lu intervals", count), count);
}

static char *
dup_chosen_interval_count (gulong count)
{
  return g_strdup_printf (ngettext ("%lu chosen interval", "%lu chosen intervals", count), count);
}

static char *
dup_interval_range (gulong first, gulong last)
{
  if (first == last)
    return g_strdup_printf (_ ("Interval %lu"), first);
  return g_strdup_printf (_ ("Intervals %lu–%lu"), first, last);
}

static char *
dup_hitch_count (gulong count, const char *lost)
{
  /* Translators: a hitch is a frame far slower than its neighbours; %s is a length of time */
  return g_strdup_printf (ngettext ("%lu hitch, %s lost", "%lu hitches, %s lost", count), count, lost);
}

static char *
dup_no_hitches_in (const char *range)
{
  /* Translators: such as "Frames 1–9" */
  return g_strdup_printf (_ ("%s: no hitches."), range);
}

static char *
dup_dropout_count (gulong count, const char *lost)
{
  return g_strdup_printf (ngettext ("%lu dropout", "%lu dropouts", count), count);
}

static char *
dup_no_dropouts_in (const char *range)
{
  /* Translators: such as "Intervals 1–9" */
  return g_strdup_printf (_ ("%s: no dropouts."), range);
}

#define FRAME_WORDS                                                                                          \
  .frames_title = N_ ("Frames"), .dup_count = dup_frame_count, .dup_chosen_count = dup_chosen_frame_count,   \
  .dup_range = dup_frame_range
#define INTERVAL_WORDS                                                                                       \
  .frames_title = N_ ("Intervals"), .dup_count = dup_interval_count,                                         \
  .dup_chosen_count = dup_chosen_interval_count, .dup_range = dup_interval_range
#define HITCH_WORDS                                                                                          \
  .mean_title = N_ ("Mean"), .median_title = N_ ("Median"), .worst_title = N_ ("Worst"),                     \
  .over_budget_title = N_ ("Over budget"), .causes_title = N_ ("Hitches by Cause"),                          \
  .no_hitches = N_ ("No hitches"), .dup_hitch_count = dup_hitch_count,                                       \
  .dup_no_hitches_in = dup_no_hitches_in

static const FgFrameWords words[] = {
  [FG_COST_FRAME_TIME] = { .option_value = "presented",
                           .has_cost = TRUE,
                           .has_frame_rate = TRUE,
                           .cost_title = N_ ("Frame time"),
                           .cost_keyword = NC_ ("keyword", "frame time"),
                           FRAME_WORDS,
                           HITCH_WORDS },
  [FG_COST_DISPLAYED_TIME] = { .option_value = "displayed",
                               .has_cost = TRUE,
                               .has_frame_rate = TRUE,
                               .cost_title = N_ ("Displayed time"),
                               .cost_keyword = NC_ ("keyword", "displayed time"),
                               FRAME_WORDS,
                               HITCH_WORDS },
  [FG_COST_CPU_BUSY] = { .option_value = "cpu",
                         .has_cost = TRUE,
                         .cost_title = N_ ("CPU busy time"),
                         .cost_keyword = NC_ ("keyword", "CPU busy time"),
                         FRAME_WORDS,
                         HITCH_WORDS },
  [FG_COST_GPU_BUSY] = { .option_value = "gpu",
                         .has_cost = TRUE,
                         .cost_title = N_ ("GPU busy time"),
                         .cost_keyword = NC_ ("keyword", "GPU busy time"),
                         FRAME_WORDS,
                         HITCH_WORDS },
  [FG_COST_BUSY_TIME] = { .has_cost = TRUE,
                          .cost_title = N_ ("Busy time"),
                          .cost_keyword = NC_ ("keyword", "busy time"),
                          FRAME_WORDS,
                          HITCH_WORDS },
  [FG_COST_SCRIPT_TIME] = { .has_cost = TRUE,
                            .cost_title = N_ ("Script time"),
                            .cost_keyword = NC_ ("keyword", "script time"),
                            FRAME_WORDS,
                            HITCH_WORDS },
  [FG_COST_WORST_CYCLE] = { .has_cost = TRUE,
                            .cost_is_load = TRUE,
                            .over_budget_is_hitch = TRUE,
                            .cost_title = N_ ("Worst cycle"),
                            .cost_keyword = NC_ ("keyword", "worst audio cycle"),
                            .mean_title = N_ ("Mean worst cycle"),
                            .median_title = N_ ("Median worst cycle"),
                            .worst_title = N_ ("Worst cycle"),
                            .over_budget_title = N_ ("Dropouts"),
                            .causes_title = N_ ("Dropouts by Cause"),
                            .no_hitches = N_ ("No dropouts"),
                            .dup_hitch_count = dup_dropout_count,
                            .dup_no_hitches_in = dup_no_dropouts_in,
                            INTERVAL_WORDS },
  [FG_COST_NONE] = { .cost_title = N_ ("Cost"),
                     .cost_keyword = NC_ ("keyword", "no frames"),
                     INTERVAL_WORDS,
                     HITCH_WORDS },
};

/* Returns: (transfer none) */
const FgFrameWords *
fg_frame_words_get (FgCostKind kind)
{
  return &words[kind];
}

/* Returns: the kind that --cost calls @value, or FG_COST_NONE. */
FgCostKind
fg_cost_kind_from_option (const char *value)
{
  for (FgCostKind kind = 0; kind < FG_N_COST_CHOICES; kind++)
    if (g_str_equal (words[kind].option_value, value))
      return kind;
  return FG_COST_NONE;
}
