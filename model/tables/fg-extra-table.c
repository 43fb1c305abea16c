/* A format's other tables. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-table-registry.h"

/* Returns: (transfer none) (nullable): the table @name, or NULL with @error set. */
FgTable *
fg_find_extra_table (const FgProfile *profile, const char *name, GError **error)
{
  for (guint32 i = 0; i < profile->n_extras; i++)
    if (strcmp (profile->extras[i].name, name) == 0)
      return profile->extras[i].table;
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no extra table “%s”; leave out --name to list them"),
               name);
  return NULL;
}

/* The one that the scope names, or else a list of them. */
FgTable *
fg_make_extra_table (FgScope *scope)
{
  static const FgColumn columns[] = { { "name", N_ ("Name"), "", FG_COLUMN_TEXT },
                                      { "rows", N_ ("Rows"), "", FG_COLUMN_COUNT } };
  const FgProfile *profile = scope->profile;
  FgTable *named = scope->extra_name != NULL ? fg_find_extra_table (profile, scope->extra_name, NULL) : NULL;
  FgTable *table =
      named != NULL ? fg_table_copy_matching (named, NULL) : fg_table_new (columns, G_N_ELEMENTS (columns));

  for (guint32 i = 0; named == NULL && i < profile->n_extras; i++)
    {
      fg_table_add_row (table);
      fg_table_put_text (table, profile->extras[i].name);
      fg_table_put_number (table, fg_table_get_n_rows (profile->extras[i].table));
    }
  if (named != NULL && scope->selection->kind != FG_SELECTION_ALL)
    fg_table_add_remark (table, _ ("This table is of the whole capture, whatever is selected"));
  return table;
}
