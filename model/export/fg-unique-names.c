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
 * Functions whose names @spell alike get their file or group added, and a number if that is not enough.
 *
 * Returns: (transfer full) (element-type utf8): by symbol; NULL for those that are not in @tree
 */
GPtrArray *
fg_call_tree_dup_unique_names (const FgCallTree *tree, FgSpellName spell)
{
  const FgProfile *profile = tree->profile;
  GPtrArray *names = g_ptr_array_new_full (profile->n_symbols, g_free);
  g_autoptr (GHashTable) shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_ptr_array_set_size (names, (gint) profile->n_symbols);
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      guint32 symbol = tree->nodes[i].symbol;

      if (names->pdata[symbol] != NULL)
        continue;

      char *name = spell (profile->symbols[symbol].name);
      names->pdata[symbol] = name;
      if (!g_hash_table_add (taken, g_strdup (name)))
        g_hash_table_add (shared, g_strdup (name));
    }
  for (guint32 i = 0; i < profile->n_symbols; i++)
    {
      if (names->pdata[i] == NULL || !g_hash_table_contains (shared, names->pdata[i]))
        continue;

      g_autofree char *qualified = dup_qualified_name (&profile->symbols[i]);
      g_autofree char *spelt = spell (qualified);
      GString *name = g_string_new (spelt);
      while (g_hash_table_contains (taken, name->str))
        g_string_append_printf (name, " #%u", i + 1);
      g_hash_table_add (taken, g_strdup (name->str));
      g_free (names->pdata[i]);
      names->pdata[i] = g_string_free (name, FALSE);
    }
  return names;
}
