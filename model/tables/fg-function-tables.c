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

static FgSymbol
describe_row (const FgSymbol *member, FgGrouping grouping)
{
  if (grouping == FG_BY_GROUP)
    return (FgSymbol){ .name = member->group != NULL ? member->group : NC_ ("name", "(none)"),
                       .group = member->group };
  if (grouping == FG_BY_FILE)
    return (FgSymbol){ .name = member->file != NULL ? member->file : NC_ ("name", "(none)"),
                       .file = member->file,
                       .group = member->family != NULL ? member->group : NULL };
  return *member;
}

static guint64
identify_row (const FgProfile *profile, guint32 member, FgGrouping grouping)
{
  FgSymbol symbol = describe_row (&profile->symbols[member], grouping);

  /* Both are interned, so within a profile the address stands for the text. */
  if (grouping != FG_BY_FUNCTION)
    return GPOINTER_TO_SIZE (symbol.name) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)
           + GPOINTER_TO_SIZE (symbol.group);
  return member;
}

static guint32
number_row (FgPairMap *numbers, guint64 id, guint32 fresh)
{
  return fg_pair_map_intern (numbers, (guint32) (id >> 32), (guint32) id, fresh);
}

static FgTable *
make_flat_table (const FgScope *scope, FgGrouping grouping)
{
  FgTable *table = fg_table_new (NULL, 0);
  FgFunctionDivisors divisors = fg_function_columns_add (table, scope);
  g_autoptr (GArray) rows = fg_call_tree_flatten (fg_scope_get_tree (scope), grouping);
  const FgTypicalTree *typical = fg_scope_get_typical_tree (scope);
  g_autoptr (GArray) typical_rows =
      typical->tree != NULL ? fg_call_tree_flatten (typical->tree, grouping) : g_array_new (FALSE, FALSE, 1);
  g_auto (FgPairMap) typical_numbers = { 0 };

  for (guint i = 0; i < typical_rows->len; i++)
    number_row (&typical_numbers,
                identify_row (scope->profile, g_array_index (typical_rows, FgFlatRow, i).symbol, grouping),
                i);
  for (guint i = 0; i < rows->len; i++)
    {
      const FgFlatRow *flat = &g_array_index (rows, FgFlatRow, i);
      FgSymbol symbol = describe_row (&scope->profile->symbols[flat->symbol], grouping);
      FgRow *row = fg_table_add_row (table);

      row->symbol = grouping == FG_BY_FUNCTION ? flat->symbol : FG_NONE;
      row->id = identify_row (scope->profile, flat->symbol, grouping);

      guint32 twin = number_row (&typical_numbers, row->id, typical_rows->len);
      FgFigures usual =
          twin < typical_rows->len ? g_array_index (typical_rows, FgFlatRow, twin).figures : (FgFigures){ 0 };
      FgTypicalTimes times = { typical->scale * usual.self_ns, typical->scale * usual.total_ns };
      fg_function_columns_put (table, &symbol, &flat->figures, times, &divisors);
    }

  gboolean has_times = !isnan (divisors.tree.busy_ns);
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
