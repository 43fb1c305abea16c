/* Time by source line, for samples that record which lines were running. */
#include <glib/gi18n.h>

#include "fg-line-times.h"
#include "fg-table-kind.h"

static FgTable *
make_lines_table (const FgTableRequest *request)
{
  const FgScope *scope = request->scope;
  static const FgColumn columns[] = {
    FG_NAME_COLUMN,
    FG_FILE_COLUMN,
    { "line", N_ ("Line"), "", FG_COLUMN_ID },
    { "self_ms", N_ ("Self"), "ms", FG_COLUMN_NUMBER, FG_HOLDS_SUMS },
    { "self_pct", N_ ("Self"), "%", FG_COLUMN_NUMBER },
    { "self_samples", N_ ("Self Samples"), "", FG_COLUMN_COUNT, FG_HOLDS_SUMS },
    { "total_ms", N_ ("Total"), "ms", FG_COLUMN_NUMBER, FG_HOLDS_SUMS },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  if (scope->profile->n_source_lines == 0)
    {
      fg_table_add_remark (table, _ ("This profile does not record which source lines were running"));
      return table;
    }

  if (fg_line_times_are_estimates (scope->profile))
    fg_table_add_remark (
        table, _ ("Times by line are estimates, since lines were counted only over the whole recording"));

  g_autoptr (GArray) sites = fg_line_times_measure (scope);
  double busy_ns = fg_scope_get_tree (scope)->denominators.busy_ns;

  for (guint i = 0; i < sites->len; i++)
    {
      const FgLineTime *site = &g_array_index (sites, FgLineTime, i);
      const FgSymbol *symbol = &scope->profile->symbols[site->symbol];

      if (fg_scope_hides_symbol (scope, symbol)
          || (site->self_ns == 0 && site->samples == 0 && !(site->total_ns > 0)))
        continue;

      const FgSourceLine *source = fg_profile_get_source_line (scope->profile, site->detail);
      gboolean has_line = source != NULL && source->line > 0;
      FgRow *row = fg_table_add_row (table);

      row->symbol = site->symbol;
      row->id = (guint64) site->symbol << 32
                | (source != NULL ? (guint32) (source - scope->profile->source_lines) : FG_NONE);
      fg_table_put_text (table, symbol->name);
      fg_table_put_text (table, has_line ? source->file : symbol->file);
      fg_table_put_number (table, has_line ? (double) source->line : (double) NAN);
      fg_table_put_number (table, site->self_ns / 1e6);
      fg_table_put_number (table, fg_ratio (100 * site->self_ns, busy_ns));
      fg_table_put_number (table, round (site->samples));
      fg_table_put_number (table, site->total_ns / 1e6);
    }
  return table;
}

static gboolean
has_lines (const FgTableRequest *request)
{
  return request->scope->profile->n_source_lines > 0;
}

const FgTableKind fg_lines_table = {
  .id = "lines",
  .title = N_ ("By Line"),
  .summary = N_ ("Self and total time by source line"),
  .make = make_lines_table,
  .is_available = has_lines,
  .rows_are_lines = TRUE,
};
