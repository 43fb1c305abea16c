/* What a report says of a comparison. */
#include <glib/gi18n.h>

#include "fg-compare-answer.h"
#include "fg-compare-tables.h"
#include "fg-format.h"
#include "fg-report-subjects.h"
#include "fg-report-table.h"
#include "fg-selection-text.h"
#include "fg-table-registry.h"

#define MOST_FIGURES 4
#define MOST_NAMES 8
#define MOST_GROUPS 6

/* Returns: (transfer full): such as "a.json", or "a.json and 2 more". */
static char *
dup_side_title (GStrv names)
{
  guint n_others = g_strv_length (names) - 1;

  if (n_others == 0)
    return g_strdup (names[0]);
  /* Translators: a file's name, and how many other runs go with it */
  return g_strdup_printf (ngettext ("%s and %u more run", "%s and %u more runs", n_others), names[0],
                          n_others);
}

static void
add_side (FgReport *report, const char *title, const GPtrArray *runs, GStrv names)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (runs->len, MOST_NAMES); i++)
    {
      const FgScope *run = g_ptr_array_index (runs, i);
      g_autofree char *range = fg_selection_dup_description (run->selection, run->frames);
      g_autofree char *length =
          fg_format_duration ((double) fg_selection_get_length_ns (run->selection, run->profile));
      g_autofree char *name = fg_report_dup_public (report, names[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", name);
      if (run->selection->kind != FG_SELECTION_ALL || run->profile->duration_ns > 0)
        g_string_append_printf (text, " (%s)", run->selection->kind != FG_SELECTION_ALL ? range : length);
    }
  if (runs->len > MOST_NAMES)
    g_string_append (text, ", …");
  fg_report_add_fact (report, title, text->str);
  for (guint i = 0; i < runs->len; i++)
    fg_report_add_warnings (report, ((const FgScope *) g_ptr_array_index (runs, i))->profile, names[i]);
}

static void
add_heading (FgReport *report, const FgScope *scope, GStrv base_names, GStrv new_names)
{
  g_autofree char *base = dup_side_title (base_names);
  g_autofree char *next = dup_side_title (new_names);
  g_autofree char *title = g_strconcat (base, " → ", next, NULL);

  fg_report_set_heading (report, title, scope->profile->format_title);
}

static void
add_figure (FgReport *report, const FgStatChanges *stats, const char *key)
{
  for (guint i = 0; i < stats->changes->len && report->figures->len < MOST_FIGURES; i++)
    {
      const FgStatChange *row = &g_array_index (stats->changes, FgStatChange, i);

      if (!g_str_equal (row->stat.key, key) || isnan (row->change.next - row->change.base))
        continue;

      g_autofree char *base = fg_format_amount (row->change.base, row->stat.unit);
      g_autofree char *next = fg_format_amount (row->change.next, row->stat.unit);
      fg_report_add_figure (report, row->stat.title, g_strconcat (base, " → ", next, NULL));
    }
}

static void
add_figures (FgReport *report, const FgComparison *sides, const FgChanges *changes)
{
  static const char *const for_loads[] = { "peak_load_pct", "mean_load_pct", NULL };
  static const char *const for_frames[] = { "avg_fps", "p1_fps", "busy_ms", "mean_ms", "max_ms", NULL };
  const FgScope *scope = g_ptr_array_index (sides->next, 0);
  const FgCauseChanges *causes = &changes->causes;
  gboolean is_load = scope->frames->words->cost_is_load;

  /* Counts compare only between as many runs. */
  if (causes->base_hitches + causes->new_hitches > 0 && sides->base->len == sides->next->len)
    fg_report_add_figure (report, is_load ? _ ("Dropouts") : _ ("Hitches"),
                          g_strdup_printf ("%u → %u", causes->base_hitches, causes->new_hitches));
  for (const char *const *key = is_load ? for_loads : for_frames; *key != NULL; key++)
    add_figure (report, &changes->stats, *key);
  for (guint32 i = 0; scope->frames->n_frames == 0 && i < scope->profile->n_metrics; i++)
    add_figure (report, &changes->stats, scope->profile->metrics[i].key);
}

static void
add_causes (FgReport *report, const FgScope *scope, const FgCauseChanges *causes)
{
  static const char *const columns[] = {
    "name", "verdict", "base_hitches", "new_hitches", "base", "new", NULL
  };
  g_autoptr (FgTable) table = fg_cause_changes_make_table (causes, FG_FOR_PEOPLE);

  fg_report_add_table (
      report, scope->frames->words->cost_is_load ? _ ("Causes of dropouts") : _ ("Causes of hitches"), table,
      &(FgReportTableOptions){ scope->profile, columns });
}

static const char *const change_columns[] = {
  "name", "verdict", "base", "new", "change_pct", "evidence", NULL
};

static void
add_groups (FgReport *report, const FgTableRequest *request)
{
  const FgTableKind *kind = fg_table_kind_find ("compare-groups");

  if (!kind->is_available (request))
    return;

  g_autoptr (FgTable) table = kind->make_for_people (request);
  g_autofree char *title = kind->dup_title (request->scope->profile);
  if (fg_table_get_n_rows (table) > 1)
    fg_report_add_table (report, title != NULL ? title : _ (kind->title), table,
                         &(FgReportTableOptions){ .columns = change_columns, .n_rows = MOST_GROUPS });
}

static void
add_functions (FgReport *report, const FgScope *scope, const FgFunctionChanges *functions)
{
  g_autoptr (FgTable) table = fg_function_changes_make_table (functions, FG_FOR_PEOPLE);

  fg_report_add_table (report, _ ("Largest changes"), table,
                       &(FgReportTableOptions){ scope->profile, change_columns });
}

/* The rest repeat these, or grow with the length of a run. */
static gboolean
is_main_statistic (const FgTable *table, guint row, gconstpointer data)
{
  static const char *const counts[] = { "frames", "over_budget", NULL };
  const char *key = fg_table_lookup (table, row, "name").text;

  return !isnan (fg_table_lookup (table, row, "change").number) && !g_strv_contains (counts, key)
         && !g_str_has_prefix (key, "capframex_") && !g_str_has_prefix (key, "step_bin_");
}

static void
add_statistics (FgReport *report, const FgStatChanges *stats, gboolean is_minor)
{
  g_autoptr (FgTable) table = fg_stat_changes_make_table (stats, FG_FOR_PEOPLE);

  fg_report_add_table (report, _ ("Before and after"), table,
                       &(FgReportTableOptions){ .columns = change_columns,
                                                .n_rows = is_minor ? FG_REPORT_TOP_ROWS : FG_REPORT_MOST_ROWS,
                                                .keeps = is_main_statistic,
                                                .is_minor = is_minor });
}

/* @base_names, @new_names: one for each of the side's runs, without its folder. Returns: (transfer full) */
FgReport *
fg_report_new_for_comparison (const FgComparison *sides, GStrv base_names, GStrv new_names)
{
  FgReport *self = fg_report_new ();
  const FgTableRequest request = { g_ptr_array_index (sides->next, 0), .comparison = *sides };
  g_autoptr (FgAnswer) answer = fg_answer_new_for_comparison (sides);
  g_auto (FgChanges) changes = fg_changes_find (sides, FG_BY_FUNCTION);
  gboolean has_stacks = fg_compare_has_stacks (sides);

  add_heading (self, request.scope, base_names, new_names);
  fg_report_set_answer (self, answer);
  add_figures (self, sides, &changes);
  add_side (self, _ ("Before"), sides->base, base_names);
  add_side (self, _ ("After"), sides->next, new_names);
  add_causes (self, request.scope, &changes.causes);
  /* Those who use mods think of the mod first. */
  if (has_stacks && changes.functions.has_mods)
    add_groups (self, &request);
  if (has_stacks)
    add_functions (self, request.scope, &changes.functions);
  add_statistics (self, &changes.stats, has_stacks);
  return self;
}
