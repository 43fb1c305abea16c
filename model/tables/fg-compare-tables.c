#include "fg-compare-tables.h"

#include <glib/gi18n.h>

#include "fg-call-tree-match.h"
#include "fg-table-kind.h"

#define NOTABLE_SPEED_CHANGE 0.05

/* @obstacle: (nullable). Returns: (transfer full): a table with the column `name`, and those that
 * put_difference() fills. */
static FgTable *
start_table (FgTest test, const char *obstacle, const char *unit)
{
  FgColumnKind kind = unit[0] != '\0' ? FG_COLUMN_NUMBER : FG_COLUMN_MIXED;
  const FgColumn columns[] = {
    { "name", N_ ("Name"), "", FG_COLUMN_TEXT, FG_HOLDS_NAMES | FG_COLUMN_SEARCHED, .rank = -2 },
    { "base", N_ ("Before"), unit, kind },
    { "new", N_ ("After"), unit, kind },
    { "change", N_ ("Change"), unit, FG_COLUMN_CHANGE },
    { "change_pct", N_ ("Change"), "%", FG_COLUMN_CHANGE },
    { "noise", test == FG_TEST_RUNS ? N_ ("Run-to-Run Noise") : N_ ("Within-Run Noise"), unit,
      FG_COLUMN_NUMBER },
    { "verdict", N_ ("Verdict"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS, .rank = -1 },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  if (obstacle != NULL)
    fg_table_add_remark (table, "%s", obstacle);
  return table;
}

static void
put_difference (FgTable *table, const FgDifference *change)
{
  static const char *const verdicts[] = {
    [FG_VERDICT_NONE] = NULL,
    [FG_VERDICT_SAME] = NC_ ("keyword", "same"),
    [FG_VERDICT_SLOWER] = NC_ ("keyword", "slower"),
    [FG_VERDICT_FASTER] = NC_ ("keyword", "faster"),
  };

  fg_table_put_number (table, change->base);
  fg_table_put_number (table, change->next);
  fg_table_put_number (table, change->next - change->base);
  fg_table_put_number (table, fg_ratio (100 * (change->next - change->base), fabs (change->base)));
  fg_table_put_number (table, change->evidence.noise);
  fg_table_put_text (table, verdicts[change->verdict]);
}

static const char *
get_unit (const FgFunctionChanges *changes)
{
  if (changes->counts_samples)
    return changes->is_per_second ? NC_ ("keyword", "samples/s") : NC_ ("keyword", "samples");
  return changes->is_per_second ? "ms/s" : "ms";
}

/* Returns: (transfer full): a row's symbol is of the first new run's profile. */
FgTable *
fg_function_changes_make_table (const FgFunctionChanges *changes)
{
  FgTable *table = start_table (changes->test, changes->obstacle, get_unit (changes));

  if (changes->is_per_run)
    fg_table_add_remark (table,
                         _ ("A run has no time axis, so totals are compared: a longer run looks slower"));
  if (fabs (changes->common_change) >= NOTABLE_SPEED_CHANGE)
    fg_table_add_remark (
        table,
        _ ("Most functions changed by about %+.0f%%, perhaps because the machine ran at another speed, so "
           "each verdict is relative to that. Add a second run to each side to be sure"),
        100 * changes->common_change);
  fg_table_add_column (table, &(FgColumn) FG_FILE_COLUMN);
  fg_table_add_column (table, &(FgColumn) FG_GROUP_COLUMN);
  for (guint i = 0; i < changes->changes->len; i++)
    {
      const FgFunctionChange *function = &g_array_index (changes->changes, FgFunctionChange, i);
      FgRow *row = fg_table_add_row (table);

      row->id = fg_symbol_hash_identity (function->symbol, 0);
      row->symbol = function->new_symbol;
      fg_table_put_text (table, function->symbol->name);
      put_difference (table, &function->change);
      fg_table_put_text (table, function->symbol->file);
      fg_table_put_text (table, function->symbol->group);
    }
  return table;
}

/* Returns: (transfer full) */
FgTable *
fg_stat_changes_make_table (const FgStatChanges *changes)
{
  FgTable *table = start_table (changes->test, changes->obstacle, "");

  fg_table_add_column (table, &(FgColumn) FG_UNIT_COLUMN);
  for (guint i = 0; i < changes->changes->len; i++)
    {
      const FgStatChange *row = &g_array_index (changes->changes, FgStatChange, i);

      fg_table_add_row (table)->id = g_str_hash (row->stat.key);
      fg_table_set_row_label (table, row->stat.title);
      fg_table_put_text (table, row->stat.key);
      put_difference (table, &row->change);
      fg_table_put_text (table, row->stat.unit[0] != '\0' ? row->stat.unit : NULL);
    }
  if (changes->test != FG_TEST_NONE)
    fg_table_add_remark (table,
                         _ ("Only the mean and the median get a verdict. Lows and counts vary too much "
                            "to judge from one run"));
  return table;
}

static gboolean
has_baseline (const FgTableRequest *request)
{
  return request->comparison.base != NULL;
}

static gboolean
has_baseline_and_tracks (const FgTableRequest *request)
{
  return has_baseline (request) && fg_request_has_tracks (request);
}

static FgTable *
ask_for_baseline (void)
{
  FgTable *empty = fg_table_new (NULL, 0);

  fg_table_add_remark (empty, _ ("There is no baseline. Choose one from the Compare menu"));
  return empty;
}

/* Returns: @table. */
static FgTable *
remark_on_runs (FgTable *table, const FgComparison *sides)
{
  if (sides->base->len > 1 || sides->next->len > 1)
    fg_table_add_remark (table, _ ("Runs compared: %u before, %u after"), sides->base->len, sides->next->len);
  return table;
}

static FgTable *
make_functions_table (const FgTableRequest *request)
{
  if (!has_baseline (request))
    return ask_for_baseline ();

  g_auto (FgFunctionChanges) changes = fg_compare_functions (&request->comparison);
  return remark_on_runs (fg_function_changes_make_table (&changes), &request->comparison);
}

static FgTable *
make_stats_table (const FgTableRequest *request)
{
  if (!has_baseline (request))
    return ask_for_baseline ();

  g_auto (FgStatChanges) changes = fg_compare_stats (&request->comparison);
  return remark_on_runs (fg_stat_changes_make_table (&changes), &request->comparison);
}

const FgTableKind fg_compare_table = {
  .id = "compare",
  .title = N_ ("Changes"),
  .make = make_functions_table,
  .is_available = has_baseline_and_tracks,
  .compared = "functions",
};

const FgTableKind fg_compare_stats_table = {
  .id = "compare-stats",
  .title = N_ ("Before and After"),
  .make = make_stats_table,
  .is_available = has_baseline,
  .beside = FG_BESIDE_FRAME_HISTOGRAM,
  .compared = "stats",
};
