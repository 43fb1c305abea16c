/* A selection in a few lines of plain text, to paste into a bug report. */
#include "fg-summary.h"

#include <glib/gi18n.h>

#include "fg-causes.h"
#include "fg-format.h"
#include "fg-frame-stats.h"
#include "fg-hitch-text.h"
#include "fg-selection-text.h"
#include "fg-table-registry.h"

#define MAX_LISTED 5

static void
add_item (GString *out, const char *figure, const char *name)
{
  g_string_append_printf (out, "- %s: ", figure);
  fg_append_escaped (out, name);
  g_string_append_c (out, '\n');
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
  fg_hitches_explain (scope, hitches);

  g_autoptr (GArray) causes = fg_hitches_group (scope->profile, hitches);
  if (causes->len > 0)
    g_string_append_printf (out, "\n%s\n", _ ("Hitches by cause:"));
  for (guint i = 0; i < MIN (causes->len, MAX_LISTED); i++)
    {
      const FgCauseGroup *group = &g_array_index (causes, FgCauseGroup, i);
      g_autofree char *tally = fg_dup_hitch_count (scope->frames, group->hitches->len, group->excess_ns);

      add_item (out, tally,
                fg_hitch_get_cause_title (&g_array_index (group->hitches, FgHitch, 0), scope->profile));
    }
}

static void
add_functions (GString *out, FgScope *scope)
{
  g_autoptr (FgTable) table = fg_make_functions_table (scope);
  const GPtrArray *remarks = fg_table_get_remarks (table);

  if (fg_table_get_n_rows (table) == 0)
    return;

  gboolean has_times = !fg_cell_is_empty (fg_table_lookup (table, 0, "self_ms"));
  const char *id = has_times ? "self_ms" : "self_samples";
  if (fg_cell_is_empty (fg_table_lookup (table, 0, id)))
    return;
  g_string_append_printf (out, "\n%s\n", has_times ? _ ("Most self time:") : _ ("Most self samples:"));
  for (guint i = 0; i < MIN (fg_table_get_n_rows (table), MAX_LISTED); i++)
    {
      g_autofree char *amount =
          fg_format_amount (fg_table_lookup (table, i, id).number, has_times ? "ms" : "");

      add_item (out, amount, fg_table_lookup (table, i, "name").text);
    }
  for (guint i = 0; i < remarks->len; i++)
    {
      g_autofree char *remark = fg_escape_controls (g_ptr_array_index (remarks, i));

      g_string_append_printf (out, "(%s)\n", remark);
    }
}

/* @option: (nullable) */
static void
add_argument (GString *out, const char *option, const char *value)
{
  g_autofree char *inert = fg_escape_controls (value);
  g_autofree char *quoted = g_shell_quote (inert);
  gboolean is_plain =
      g_regex_match_simple ("^[A-Za-z0-9_][A-Za-z0-9_.,-]*$", inert, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);

  g_string_append_printf (out, "%s%s %s", option != NULL ? " " : "", option != NULL ? option : "",
                          is_plain ? inert : quoted);
}

static void
add_command (GString *out, const FgScope *scope, const char *file_name)
{
  g_autofree char *range = fg_selection_dup_text (scope->selection);
  g_autoptr (GString) budget = g_string_new (NULL);
  gboolean has_default_tracks = fg_scope_has_default_tracks (scope);
  /* Quotes would not keep it from being taken for an option. */
  g_autofree char *path = g_strconcat (file_name[0] == '-' ? "./" : "", file_name, NULL);

  g_string_append_printf (out, "\nframeglass-cli %s", scope->profile->n_tracks > 0 ? "functions" : "stats");
  add_argument (out, NULL, path);
  if (fg_scope_get_frame_by (scope) != NULL)
    add_argument (out, "--frame-by", scope->frames->source);
  if (range[0] != '\0')
    add_argument (out, scope->selection->kind == FG_SELECTION_TIME ? "--time" : "--frames", range);
  fg_append_exact_number (budget, scope->budget_ns / 1e6);
  if (scope->budget_ns > 0)
    add_argument (out, "--budget", budget->str);
  if (scope->run > 0)
    g_string_append_printf (out, " --profile %u", scope->run + 1);

  for (guint32 i = 0; i < scope->profile->n_tracks && !has_default_tracks; i++)
    if (scope->tracks[i])
      add_argument (out, "--track", scope->profile->tracks[i].name);
  for (gsize i = 0; scope->hidden != NULL && scope->hidden[i] != NULL; i++)
    add_argument (out, "--hide", scope->hidden[i]);
  for (gsize i = 0; scope->collapsed != NULL && scope->collapsed[i] != NULL; i++)
    add_argument (out, "--collapse", scope->collapsed[i]);
  g_string_append_c (out, '\n');
}

/* Returns: (transfer full): the file, range, percentiles, top causes and functions, and the command that
 * repeats it. */
char *
fg_dup_summary (FgScope *scope, const char *file_name)
{
  GString *out = g_string_new (NULL);
  g_autofree char *range = fg_selection_dup_description (scope->selection, scope->frames);

  fg_append_escaped (out, file_name);
  g_string_append_printf (out, " (%s) · %s\n", scope->profile->format_title, range);
  add_frames (out, scope);
  add_functions (out, scope);
  add_command (out, scope, file_name);
  return g_string_free (out, FALSE);
}
