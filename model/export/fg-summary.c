#include "fg-summary.h"

#include <glib/gi18n.h>

#include "fg-answer.h"
#include "fg-call-tree-filter.h"
#include "fg-coverage.h"
#include "fg-episode-text.h"
#include "fg-format.h"
#include "fg-frame-stats.h"
#include "fg-hitch-text.h"
#include "fg-selection-text.h"

#define MAX_LISTED 5
#define MAX_EPISODES_LISTED 3

static void
add_item (GString *out, const char *figure, const char *name)
{
  g_string_append_printf (out, "- %s: ", figure);
  fg_append_escaped (out, name);
  g_string_append_c (out, '\n');
}

static void
add_episodes (GString *out, const FgScope *scope, const FgCauseGroup *group)
{
  g_autoptr (FgStutters) stutters = fg_stutters_find (scope);
  g_autoptr (GArray) parts = fg_cause_group_list_parts (group, stutters);

  for (guint i = 0; i < MIN (parts->len, MAX_EPISODES_LISTED); i++)
    {
      g_autofree char *title =
          fg_dup_episode_part_title (scope->frames, stutters, &g_array_index (parts, FgEpisodePart, i));

      g_string_append_printf (out, "  - %s\n", title);
    }
}

static void
add_frames (GString *out, const FgScope *scope)
{
  FgFrameStats stats = fg_frame_stats_measure (scope);
  g_autoptr (GArray) hitches = fg_hitches_find (scope);
  g_autofree char *mean = fg_format_duration (stats.mean_ns);
  g_autofree char *median = fg_format_duration (stats.median_ns);
  g_autofree char *p99 = fg_format_duration (stats.p99_ns);
  g_autofree char *worst = fg_format_duration (stats.max_ns);

  if (isnan (stats.max_ns))
    return;

  g_string_append_printf (out, _ ("Mean %s, median %s, p99 %s, worst %s; %lu of %lu over budget"), mean,
                          median, p99, worst, (gulong) stats.n_over_budget, (gulong) stats.n_frames);
  g_string_append_c (out, '\n');

  g_autoptr (GArray) causes = fg_hitches_group (scope->profile, hitches);
  if (causes->len > 0)
    g_string_append_printf (out, "\n%s\n", _ ("Hitches by cause:"));
  for (guint i = 0; i < MIN (causes->len, MAX_LISTED); i++)
    {
      const FgCauseGroup *group = &g_array_index (causes, FgCauseGroup, i);
      g_autofree char *count = fg_dup_hitch_count (scope->frames, group->hitches->len, group->excess_ns);

      add_item (out, count,
                fg_cause_get_title (&g_array_index (group->hitches, FgHitch, 0).cause, scope->profile));
      add_episodes (out, scope, group);
    }
}

static double
get_self_cost (const FgFlatRow *row, gboolean has_times)
{
  return has_times ? row->figures.self_ns / 1e6 : row->figures.self_samples;
}

static gint
compare_costliest_first (gconstpointer first, gconstpointer second, gpointer data)
{
  const FgCallTree *tree = data;
  gboolean has_times = !isnan (tree->denominators.busy_ns);
  const FgFlatRow *a = first;
  const FgFlatRow *b = second;
  gint order = FG_COMPARE (fg_add_known (get_self_cost (b, has_times), 0),
                           fg_add_known (get_self_cost (a, has_times), 0));

  if (order != 0)
    return order;
  return g_ascii_strcasecmp (tree->profile->symbols[a->symbol].name, tree->profile->symbols[b->symbol].name);
}

static void
add_functions (GString *out, const FgScope *scope)
{
  FgCallTree *tree = fg_scope_get_tree (scope);
  gboolean has_times = !isnan (tree->denominators.busy_ns);
  g_autoptr (GArray) rows = fg_call_tree_flatten (tree, FG_BY_FUNCTION);

  g_array_sort_with_data (rows, compare_costliest_first, tree);
  if (rows->len == 0 || isnan (get_self_cost (&g_array_index (rows, FgFlatRow, 0), has_times)))
    return;
  g_string_append_printf (out, "\n%s\n", has_times ? _ ("Most self time:") : _ ("Most self samples:"));
  for (guint i = 0; i < MIN (rows->len, MAX_LISTED); i++)
    {
      const FgFlatRow *row = &g_array_index (rows, FgFlatRow, i);
      g_autofree char *amount = fg_format_amount (get_self_cost (row, has_times), has_times ? "ms" : "");

      add_item (out, amount, scope->profile->symbols[row->symbol].name);
    }

  FgCoverage coverage = fg_coverage_measure (scope);
  g_autofree char *remark = fg_coverage_dup_remark (&coverage);
  if (remark != NULL)
    g_string_append_printf (out, "(%s)\n", remark);
}

/* @command: (nullable): the command line that prints the table in view.
 * Returns: (transfer full): the file, range, answer, percentiles, top causes and functions, and then
 * @command. */
char *
fg_dup_summary (const FgScope *scope, const char *file_name, const char *command)
{
  GString *out = g_string_new (NULL);
  g_autoptr (FgAnswer) answer = fg_answer_new (scope);
  g_autofree char *sentences = fg_answer_dup_text (answer);
  g_autofree char *range = fg_selection_dup_description (scope->selection, scope->frames);

  fg_append_escaped (out, file_name);
  g_string_append_printf (out, " (%s) · %s\n", scope->profile->format_title, range);
  g_string_append_printf (out, "%s\n", sentences);
  add_frames (out, scope);
  add_functions (out, scope);
  if (command != NULL)
    g_string_append_printf (out, "\n%s\n", command);
  return g_string_free (out, FALSE);
}
