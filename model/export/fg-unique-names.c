#include "fg-unique-names.h"

static char *
dup_qualified_name (const FgSymbol *symbol)
{
  const char *place = symbol->file != NULL ? symbol->file : symbol->group;

  if (place == NULL)
    return g_strdup (symbol->name);
  if (symbol->line == 0)
    return g_strdup_printf ("%s (%s)", symbol->name, place);
  return g_strdup_printf ("%s (%s:%u)", symbol->name, place, symbol->line);
}

/**
 * fg_call_tree_dup_unique_names:
 *
 * Functions that share a name get their file or group added, and a number if that is not enough.
 *
 * Returns: (transfer full) (element-type utf8): by symbol; NULL for those that are not in @tree
 */
GPtrArray *
fg_call_tree_dup_unique_names (const FgCallTree *tree)
{
  const FgProfile *profile = tree->profile;
  GPtrArray *names = g_ptr_array_new_full (profile->n_symbols, g_free);
  g_autofree guint8 *is_used = g_new0 (guint8, profile->n_symbols + 1);
  g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    is_used[tree->nodes[i].symbol] = TRUE;
  for (guint32 i = 0; i < profile->n_symbols; i++)
    if (is_used[i] && !g_hash_table_add (taken, (gpointer) profile->symbols[i].name))
      g_hash_table_add (shared, (gpointer) profile->symbols[i].name);
  for (guint32 i = 0; i < profile->n_symbols; i++)
    {
      const FgSymbol *symbol = &profile->symbols[i];

      if (!is_used[i] || !g_hash_table_contains (shared, symbol->name))
        {
          g_ptr_array_add (names, is_used[i] ? g_strdup (symbol->name) : NULL);
          continue;
        }

      GString *name = g_string_new (NULL);
      g_autofree char *qualified = dup_qualified_name (symbol);
      g_string_append (name, qualified);
      while (g_hash_table_contains (taken, name->str))
        g_string_append_printf (name, " #%u", i + 1);
      g_hash_table_add (taken, name->str);
      g_ptr_array_add (names, g_string_free (name, FALSE));
    }
  return names;
}
