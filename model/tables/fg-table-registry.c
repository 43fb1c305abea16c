#include "fg-table-registry.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"

static const FgTableKind kinds[] = {
  { "info", N_ ("What the file is and holds"), fg_make_info_table },
  { "tracks", N_ ("Threads and their busy time"), fg_make_tracks_table },
  { "functions", N_ ("Time by function"), fg_make_functions_table },
  { "tree", N_ ("The call tree, depth first"), fg_make_tree_table },
  { "groups", N_ ("Time by mod, package or category"), fg_make_groups_table },
  { "files", N_ ("Time by source file"), fg_make_files_table },
  { "lines", N_ ("Self time by source line"), fg_make_lines_table },
  { "calls", N_ ("The longest calls of the function that --calls names"), fg_make_calls_table },
  { "hitches", N_ ("Frames far slower than their neighbours, and why"), fg_make_hitches_table },
  { "causes", N_ ("Hitches by cause, the most time lost first"), fg_make_causes_table },
  { "frames", N_ ("Each frame’s start, length and cost"), fg_make_frames_table },
  { "stats", N_ ("Frame statistics"), fg_make_stats_table },
  { "counters", N_ ("CPU, memory and other series"), fg_make_counters_table },
  { "markers", N_ ("Labelled instants and spans"), fg_make_markers_table },
  { "leaks", N_ ("Memory and live objects that keep growing"), fg_make_leaks_table },
  { "extra", N_ ("Lists the format’s other tables; --name prints one"), fg_make_extra_table },
};

/* Returns: (transfer none) (array length=count) */
const FgTableKind *
fg_table_kinds_get (gsize *count)
{
  *count = G_N_ELEMENTS (kinds);
  return kinds;
}

/* Returns: (transfer none) (nullable) */
const FgTableKind *
fg_table_kind_find (const char *id)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (strcmp (kinds[i].id, id) == 0)
      return &kinds[i];
  return NULL;
}

static gboolean
row_matches (const FgTable *table, guint row, const char *folded_filter)
{
  guint name_column = 0;
  gboolean has_names = fg_table_find_column (table, "name", &name_column);

  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    {
      const char *id = fg_table_get_column (table, i)->id;
      gboolean is_searched =
          !has_names || i == name_column || strcmp (id, "file") == 0 || strcmp (id, "group") == 0;

      if (is_searched && fg_text_contains (fg_table_get_cell (table, row, i).text, folded_filter))
        return TRUE;
    }
  return FALSE;
}

/* @filter: (nullable). In a tree, a row that stays hangs from the nearest one above it that does.
 * Returns: (transfer full) */
FgTable *
fg_table_copy_matching (const FgTable *table, const char *filter)
{
  FgTable *copy = fg_table_new (NULL, 0);
  g_autofree char *folded_filter = g_utf8_casefold (filter != NULL ? filter : "", -1);
  g_autofree guint32 *kept_above = g_new0 (guint32, fg_table_get_n_rows (table) + 1);
  const GPtrArray *remarks = fg_table_get_remarks (table);

  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    fg_table_add_column (copy, fg_table_get_column (table, i));
  for (guint i = 0; i < remarks->len; i++)
    fg_table_add_remark (copy, "%s", (const char *) g_ptr_array_index (remarks, i));
  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    {
      FgRow description = *fg_table_get_row (table, row);
      gboolean stays = folded_filter[0] == '\0' || row_matches (table, row, folded_filter);

      kept_above[description.depth + 1] = kept_above[description.depth] + (stays ? 1 : 0);
      if (!stays)
        continue;
      description.depth = kept_above[description.depth];
      *fg_table_add_row (copy) = description;
      fg_table_set_row_label (copy, description.label);
      for (guint i = 0; i < fg_table_get_n_columns (table); i++)
        fg_table_put_cell (copy, fg_table_get_cell (table, row, i));
    }
  return copy;
}

static FgTable *
sort_as_asked (FgTable *unsorted, const FgScope *scope, GError **error)
{
  g_autoptr (FgTable) table = unsorted;
  guint column = 0;

  if (scope->sort_id == NULL)
    return g_steal_pointer (&table);
  if (!fg_table_find_column (table, scope->sort_id, &column))
    {
      g_autoptr (GString) ids = g_string_new (NULL);

      for (guint i = 0; i < fg_table_get_n_columns (table); i++)
        g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", fg_table_get_column (table, i)->id);
      g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no column “%s” to sort by; there are %s"),
                   scope->sort_id, ids->str);
      return NULL;
    }
  fg_table_sort (table, column, scope->sort_ascending);
  return g_steal_pointer (&table);
}

/* Returns: (transfer full) (nullable): a copy of @table with the filter and order of @scope. */
FgTable *
fg_table_arrange (FgTable *table, const FgScope *scope, GError **error)
{
  return sort_as_asked (fg_table_copy_matching (table, scope->filter), scope, error);
}

/* Returns: (transfer full) (nullable): the table, with the filter and order of @scope. */
FgTable *
fg_table_kind_make (const FgTableKind *kind, FgScope *scope, GError **error)
{
  if (scope->extra_name != NULL && fg_find_extra_table (scope->profile, scope->extra_name, error) == NULL)
    return NULL;

  g_autoptr (FgTable) table = kind->make (scope);

  if (scope->filter != NULL && scope->filter[0] != '\0')
    return fg_table_arrange (table, scope, error);
  return sort_as_asked (g_steal_pointer (&table), scope, error);
}
