/* The flat tables of what ran: by function, by group and by source file. */
#include <glib/gi18n.h>

#include "fg-call-tree-filter.h"
#include "fg-function-columns.h"
#include "fg-typical-frames.h"

static void
sort_by (FgTable *table, const char *id, gboolean ascending)
{
  guint column = 0;

  if (fg_table_find_column (table, id, &column) && !fg_table_column_is_empty (table, column))
    fg_table_sort (table, column, ascending);
}

static guint64
identify_row (const FgProfile *profile, guint32 member, FgGrouping grouping)
{
  FgSymbol symbol = fg_symbol_for_grouping (&profile->symbols[member], grouping);

  /* Both are interned, so within a profile the address stands for the text. */
  if (grouping != FG_BY_FUNCTION)
    return GPOINTER_TO_SIZE (symbol.name) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)
           + GPOINTER_TO_SIZE (symbol.group);
  return member;
}

typedef struct
{
  FgProfile *profile;
  FgGrouping grouping;
  GArray *rows;            /* FgFlatRow */
  FgMatchedTimes *typical; /* by row */
  FgFunctionColumns columns;
} FlatRows;

static guint32
get_member (const GArray *rows, guint row)
{
  return g_array_index (rows, FgFlatRow, row).symbol;
}

static FgRow
describe_flat_row (gconstpointer data, guint index)
{
  const FlatRows *self = data;
  FgRow row = FG_ROW_INIT (identify_row (self->profile, get_member (self->rows, index), self->grouping));

  if (self->grouping == FG_BY_FUNCTION)
    row.symbol = get_member (self->rows, index);
  return row;
}

static FgCell
get_flat_cell (gconstpointer data, guint index, guint column)
{
  const FlatRows *self = data;
  const FgFlatRow *flat = &g_array_index (self->rows, FgFlatRow, index);
  FgFunctionRow row = { &self->profile->symbols[flat->symbol], &flat->figures, self->typical[index] };

  if (self->grouping == FG_BY_FUNCTION)
    return fg_function_columns_get (&self->columns, &row, column);

  FgSymbol symbol = fg_symbol_for_grouping (row.symbol, self->grouping);
  return fg_function_columns_get (&self->columns, &(FgFunctionRow){ &symbol, row.figures, row.typical },
                                  column);
}

static gboolean
lacks_flat_column (gconstpointer data, guint column)
{
  return fg_function_columns_lack (&((const FlatRows *) data)->columns, column);
}

static void
free_flat_rows (gpointer data)
{
  FlatRows *self = data;

  g_free (self->typical);
  g_array_unref (self->rows);
  g_object_unref (self->profile);
  g_free (self);
}

/* @typical: (nullable). Returns: (transfer full) (array): each row's times in it, times @scale. */
static FgMatchedTimes *
match_typical (const FlatRows *self, const FgScope *typical, double scale)
{
  g_autoptr (GArray) usual =
      typical != NULL ? fg_scope_flatten (typical, FG_TIMES_ONLY, self->grouping).rows : NULL;
  FgMatchedTimes *times = g_new (FgMatchedTimes, self->rows->len + 1);
  g_auto (FgPairMap) twins = { 0 };

  for (guint i = 0; usual != NULL && i < usual->len; i++)
    {
      guint64 id = identify_row (self->profile, get_member (usual, i), self->grouping);

      fg_pair_map_intern (&twins, (guint32) (id >> 32), (guint32) id, i);
    }
  for (guint i = 0; i < self->rows->len; i++)
    {
      guint64 id = identify_row (self->profile, get_member (self->rows, i), self->grouping);
      guint32 twin = fg_pair_map_lookup (&twins, (guint32) (id >> 32), (guint32) id);
      FgFigures figures = usual != NULL && twin != FG_NONE ? g_array_index (usual, FgFlatRow, twin).figures
                                                           : (FgFigures){ 0 };

      times[i] = (FgMatchedTimes){ scale * figures.self_ns, scale * figures.total_ns };
    }
  return times;
}

static FgTable *
make_flat_table (const FgScope *scope, FgGrouping grouping)
{
  static const FgRowSource source = { describe_flat_row, get_flat_cell, lacks_flat_column, free_flat_rows };
  FgTable *table = fg_table_new (NULL, 0);
  FgFlatProfile flat = fg_scope_flatten (scope, FG_EVERY_FIGURE, grouping);
  double scale = NAN;
  g_autoptr (FgScope) typical = fg_scope_dup_typical (scope, &scale);
  FlatRows *rows = g_new (FlatRows, 1);

  *rows = (FlatRows){ g_object_ref (scope->profile), grouping, flat.rows };
  rows->typical = match_typical (rows, typical, scale);
  rows->columns = fg_function_columns_add (table, scope, flat.denominators, flat.sets, typical != NULL);
  fg_table_set_source (table, &source, rows, flat.rows->len);

  gboolean has_times = !isnan (flat.denominators.busy_ns);
  sort_by (table, "name", TRUE);
  if (!has_times)
    sort_by (table, "mean_ms", FALSE);
  sort_by (table, has_times ? "self_ms" : "self_samples", FALSE);
  return table;
}

static FgTable *
make_functions_table (const FgTableRequest *request)
{
  return make_flat_table (request->scope, FG_BY_FUNCTION);
}

static FgTable *
make_groups_table (const FgTableRequest *request)
{
  return make_flat_table (request->scope, FG_BY_GROUP);
}

static FgTable *
make_files_table (const FgTableRequest *request)
{
  return make_flat_table (request->scope, FG_BY_FILE);
}

static char *
dup_groups_title (const FgProfile *profile)
{
  /* Translators: a table; %s is "Mod", "Package", "Module" or "Category" */
  return profile->group_title != NULL ? g_strdup_printf (_ ("By %s"), profile->group_title) : NULL;
}

const FgTableKind fg_functions_table = {
  .id = "functions",
  .title = N_ ("Functions"),
  .summary = N_ ("Time by function"),
  .make = make_functions_table,
  .has_function_columns = TRUE,
  .is_available = fg_request_has_calls,
};

static gboolean
has_groups (const FgTableRequest *request)
{
  const FgProfile *profile = request->scope->profile;

  for (guint32 i = 0; i < profile->n_symbols; i++)
    if (profile->symbols[i].group != NULL)
      return TRUE;
  return FALSE;
}

const FgTableKind fg_groups_table = {
  .id = "groups",
  .title = N_ ("By Group"),
  .summary = N_ ("Time by mod, package or category"),
  .make = make_groups_table,
  .has_function_columns = TRUE,
  .is_available = has_groups,
  .dup_title = dup_groups_title,
};

static gboolean
has_files (const FgTableRequest *request)
{
  const FgProfile *profile = request->scope->profile;

  for (guint32 i = 0; i < profile->n_symbols; i++)
    if (profile->symbols[i].file != NULL)
      return TRUE;
  return FALSE;
}

const FgTableKind fg_files_table = {
  .id = "files",
  .title = N_ ("By File"),
  .summary = N_ ("Time by source file"),
  .make = make_files_table,
  .has_function_columns = TRUE,
  .is_available = has_files,
};
