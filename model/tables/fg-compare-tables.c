#include "fg-compare-tables.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-compare.h"

/* The lists of a scope are shared between threads, so one is never changed: it is replaced.
 * @scopes: (transfer full) (nullable). @scope: (transfer full). Returns: (transfer full) */
GPtrArray *
fg_scopes_add (GPtrArray *scopes, FgScope *scope)
{
  g_autoptr (GPtrArray) old = scopes;
  GPtrArray *longer = g_ptr_array_new_with_free_func ((GDestroyNotify) fg_scope_free);

  for (guint i = 0; old != NULL && i < old->len; i++)
    g_ptr_array_add (longer, fg_scope_copy (g_ptr_array_index (old, i)));
  g_clear_pointer (&scope->baseline, g_ptr_array_unref);
  g_clear_pointer (&scope->peers, g_ptr_array_unref);
  g_ptr_array_add (longer, scope);
  return longer;
}

/* Both sides must have the same budget, and hide the same functions. */
static GPtrArray *
dup_side (const FgScope *asked, const GPtrArray *others, gboolean with_asked)
{
  GPtrArray *side = g_ptr_array_new_with_free_func ((GDestroyNotify) fg_scope_free);

  if (with_asked)
    g_ptr_array_add (side, fg_scope_copy (asked));
  for (guint i = 0; others != NULL && i < others->len; i++)
    g_ptr_array_add (side, fg_scope_copy_alike (g_ptr_array_index (others, i), asked));
  return side;
}

static FgTable *
compare (const FgScope *scope, gboolean by_function)
{
  g_autoptr (GPtrArray) base = dup_side (scope, scope->baseline, FALSE);
  g_autoptr (GPtrArray) next = dup_side (scope, scope->peers, TRUE);

  if (base->len == 0)
    {
      FgTable *empty = fg_table_new (NULL, 0);

      fg_table_add_remark (empty, _ ("There is no baseline. Choose one from the Compare menu"));
      return empty;
    }

  FgTable *table = by_function ? fg_compare_functions (base, next, NULL) : fg_compare_stats (base, next);
  if (base->len > 1 || next->len > 1)
    fg_table_add_remark (table, _ ("Runs compared: %u before, %u after"), base->len, next->len);
  return table;
}

static FgTable *
compare_functions (FgScope *scope)
{
  return compare (scope, TRUE);
}

static FgTable *
compare_stats (FgScope *scope)
{
  return compare (scope, FALSE);
}

/* Returns: (transfer none) (nullable) */
const FgTableKind *
fg_comparison_find_kind (const char *id)
{
  static const FgTableKind kinds[] = { { "compare", NULL, compare_functions },
                                       { "compare-stats", NULL, compare_stats } };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (strcmp (kinds[i].id, id) == 0)
      return &kinds[i];
  return NULL;
}
