#include "fg-haxe-names.h"

#include <glib/gi18n.h>
#include <string.h>

struct _FgHaxeNames
{
  FgBuilder *builder;
  GHashTable *symbols; /* tidied name → symbol + 1 */
};

/* Returns: (transfer full): a maker of symbols for @builder, whose groups are packages from now on. */
FgHaxeNames *
fg_haxe_names_new (FgBuilder *builder)
{
  FgHaxeNames *self = g_new (FgHaxeNames, 1);

  *self = (FgHaxeNames){ builder, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  fg_builder_set_group_title (builder, _ ("Package"));
  return self;
}

void
fg_haxe_names_free (FgHaxeNames *self)
{
  g_hash_table_unref (self->symbols);
  g_free (self);
}

static char *
tidy (const char *name)
{
  GString *tidied = g_string_new (NULL);

  for (; *name != '\0'; name++)
    if (*name != '$')
      g_string_append_c (tidied, *name);
  if (g_str_has_suffix (tidied->str, ".__constructor__"))
    g_string_append (g_string_truncate (tidied, tidied->len - strlen ("__constructor__")), "new");
  return g_string_free (tidied, FALSE);
}

/* Packages begin in lower case and types in upper, either perhaps after underscores. */
static char *
dup_package (const char *name)
{
  const char *part = name;

  for (const char *dot = strchr (part, '.'); dot != NULL && g_ascii_islower (part[strspn (part, "_")]);
       dot = strchr (part, '.'))
    part = dot + 1;
  return part > name ? g_strndup (name, (gsize) (part - name) - 1) : NULL;
}

/**
 * fg_haxe_names_add:
 * @file: (nullable): kept if the function is new. Inlining gives one function lines in several files.
 *
 * Returns: the symbol of the function, which is identified by its name alone
 */
guint32
fg_haxe_names_add (FgHaxeNames *self, const char *name, const char *file)
{
  g_autofree char *tidied = tidy (name);
  guint32 symbol_plus_one = GPOINTER_TO_UINT (g_hash_table_lookup (self->symbols, tidied));

  if (symbol_plus_one == 0)
    {
      g_autofree char *package = dup_package (tidied);
      FgSymbol symbol = { .name = tidied[0] != '\0' ? tidied : "(unnamed)",
                          .file = file,
                          .group = package,
                          .flags = strcmp (tidied, FG_HAXE_GC_NAME) == 0 ? FG_SYMBOL_GC : 0 };

      symbol_plus_one = fg_builder_add_symbol (self->builder, &symbol) + 1;
      g_hash_table_insert (self->symbols, g_steal_pointer (&tidied), GUINT_TO_POINTER (symbol_plus_one));
    }
  return symbol_plus_one - 1;
}
