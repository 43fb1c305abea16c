/* A format's other tables: the one that the options name, or else a list of them. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-table-filter.h"
#include "fg-table-registry.h"

/* Returns: (transfer none) (nullable) */
static const FgTable *
find_named (const FgTableRequest *request)
{
  const FgProfile *profile = request->scope->profile;

  for (guint32 i = 0; i < profile->n_extras; i++)
    if (g_strcmp0 (profile->extras[i].name, request->options.extra_name) == 0)
      return profile->extras[i].table;
  return NULL;
}

/* The drivers are a table of their own, which follows the selection. Scripts can ask for them here too. */
static gboolean
names_drivers (const FgTableRequest *request)
{
  return g_strcmp0 (request->options.extra_name, "drivers") == 0 && find_named (request) == NULL;
}

static gboolean
check_name (const FgTableRequest *request, GError **error)
{
  if (request->options.extra_name == NULL || find_named (request) != NULL || names_drivers (request))
    return TRUE;
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no extra table “%s”; leave out --name to list them"),
               request->options.extra_name);
  return FALSE;
}

static FgTable *
list_extras (const FgProfile *profile)
{
  static const FgColumn columns[] = { FG_NAME_COLUMN, { "rows", N_ ("Rows"), "", FG_COLUMN_COUNT } };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  for (guint32 i = 0; i < profile->n_extras; i++)
    {
      fg_table_add_row (table);
      fg_table_put_text (table, profile->extras[i].name);
      fg_table_put_number (table, fg_table_get_n_rows (profile->extras[i].table));
    }
  return table;
}

static FgTable *
make_extra_table (const FgTableRequest *request)
{
  const FgTable *named = find_named (request);

  if (names_drivers (request))
    return fg_table_kind_find ("drivers")->make (request);
  if (named == NULL)
    return list_extras (request->scope->profile);

  FgTable *table = fg_table_copy_matching (named, NULL);
  if (request->scope->selection->kind != FG_SELECTION_ALL)
    fg_table_add_remark (table, _ ("This table is of the whole capture, whatever is selected"));
  return table;
}

const FgTableKind fg_extra_table = {
  .id = "extra",
  .summary = N_ ("Lists the format’s other tables; --name prints one"),
  .make = make_extra_table,
  .check = check_name,
  .beside = FG_BESIDE_NOTHING,
};
