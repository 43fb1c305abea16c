/* Self time by source line, for samples whose detail is "file:line". */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-line-times.h"
#include "fg-table-kind.h"

/* @line: (out). Returns: (transfer full) (nullable): the file, if @detail names a line of one. */
static char *
parse_place (const char *detail, gint64 *line)
{
  const char *colon = detail != NULL ? strrchr (detail, ':') : NULL;

  if (colon == NULL || !g_ascii_string_to_signed (colon + 1, 10, 1, G_MAXINT32, line, NULL))
    return NULL;
  return g_strndup (detail, (gsize) (colon - detail));
}

static FgTable *
make_lines_table (const FgTableRequest *request)
{
  const FgScope *scope = request->scope;
  static const FgColumn columns[] = {
    FG_NAME_COLUMN,
    FG_FILE_COLUMN,
    { "line", N_ ("Line"), "", FG_COLUMN_ID },
    { "self_ms", N_ ("Self"), "ms", FG_COLUMN_NUMBER, .share_id = "self_pct" },
    { "self_pct", N_ ("Self"), "%", FG_COLUMN_NUMBER },
    { "self_samples", N_ ("Self Samples"), "", FG_COLUMN_COUNT },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  if (!fg_profile_has_source_lines (scope->profile))
    {
      fg_table_add_remark (table, _ ("This profile does not record which source lines were running"));
      return table;
    }

  g_autoptr (GArray) sites = fg_line_times_measure (scope);
  double busy_ns = fg_scope_get_tree (scope)->denominators.busy_ns;

  for (guint i = 0; i < sites->len; i++)
    {
      const FgLineTime *site = &g_array_index (sites, FgLineTime, i);
      const FgSymbol *symbol = &scope->profile->symbols[site->symbol];

      if (fg_scope_hides_symbol (scope, symbol) || (site->self_ns == 0 && site->samples == 0))
        continue;

      gint64 line = 0;
      g_autofree char *file = parse_place (fg_profile_get_detail (scope->profile, site->detail), &line);
      FgRow *row = fg_table_add_row (table);

      row->symbol = site->symbol;
      row->id = (guint64) site->symbol << 32 | site->detail;
      fg_table_put_text (table, symbol->name);
      fg_table_put_text (table, file != NULL ? file : symbol->file);
      fg_table_put_number (table, file != NULL ? (double) line : (double) NAN);
      fg_table_put_number (table, site->self_ns / 1e6);
      fg_table_put_number (table, fg_ratio (100 * site->self_ns, busy_ns));
      fg_table_put_number (table, site->samples);
    }
  return table;
}

static gboolean
has_lines (const FgTableRequest *request)
{
  return fg_profile_has_source_lines (request->scope->profile);
}

const FgTableKind fg_lines_table = {
  .id = "lines",
  .title = N_ ("By Line"),
  .summary = N_ ("Self time by source line"),
  .make = make_lines_table,
  .is_available = has_lines,
};
