#include "fg-table-registry.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-keywords.h"
#include "fg-table-filter.h"

/* One line for each table, in the order of the window's pages. TABLE (name) stands for fg_name_table. */
/* clang-format off */
#define FOR_EACH_TABLE(TABLE) \
  TABLE (compare)             \
  TABLE (compare_stats)       \
  TABLE (functions)           \
  TABLE (tree)                \
  TABLE (stats)               \
  TABLE (groups)              \
  TABLE (files)               \
  TABLE (lines)               \
  TABLE (calls)               \
  TABLE (frames)              \
  TABLE (counters)            \
  TABLE (episodes)            \
  TABLE (hitches)             \
  TABLE (causes)              \
  TABLE (leaks)               \
  TABLE (markers)             \
  TABLE (tracks)              \
  TABLE (info)                \
  TABLE (extra)
/* clang-format on */

#define DECLARE(name) extern const FgTableKind fg_##name##_table;
#define ADDRESS(name) &fg_##name##_table,

FOR_EACH_TABLE (DECLARE)

static const FgTableKind *const kinds[] = { FOR_EACH_TABLE (ADDRESS) NULL };

/* Returns: (transfer none) (array zero-terminated) */
const FgTableKind *const *
fg_table_kinds_get (void)
{
  return kinds;
}

/* Returns: (transfer none) (nullable) */
const FgTableKind *
fg_table_kind_find (const char *id)
{
  for (gsize i = 0; kinds[i] != NULL; i++)
    if (strcmp (kinds[i]->id, id) == 0)
      return kinds[i];
  return NULL;
}

/* Returns: (transfer none) (nullable): the table that `compare --table NAME` prints. */
const FgTableKind *
fg_table_kind_find_compared (const char *name)
{
  for (gsize i = 0; kinds[i] != NULL; i++)
    if (g_strcmp0 (kinds[i]->compared, name) == 0)
      return kinds[i];
  return NULL;
}

static void
clear_page (gpointer data)
{
  FgPage *page = data;

  g_free (page->id);
  g_free (page->title);
}

/* Returns: (transfer full) (element-type FgPage): the tables that have something to show, and then the
 * format's own. */
GArray *
fg_list_pages (const FgTableRequest *request)
{
  const FgProfile *profile = request->scope->profile;
  GArray *pages = g_array_new (FALSE, FALSE, sizeof (FgPage));

  g_array_set_clear_func (pages, clear_page);
  for (gsize i = 0; kinds[i] != NULL; i++)
    {
      const FgTableKind *kind = kinds[i];

      if (kind->title == NULL || (kind->is_available != NULL && !kind->is_available (request)))
        continue;

      char *own_title = kind->dup_title != NULL ? kind->dup_title (profile) : NULL;
      FgPage page = { g_strdup (kind->id), own_title != NULL ? own_title : g_strdup (_ (kind->title)) };
      g_array_append_val (pages, page);
    }
  for (guint32 i = 0; i < profile->n_extras; i++)
    {
      const char *name = profile->extras[i].name;
      FgPage page = { g_strconcat (fg_extra_table.id, ":", name, NULL), g_strdup (fg_translate_name (name)),
                      TRUE };

      g_array_append_val (pages, page);
    }
  return pages;
}

/* Returns: (transfer full) (nullable): the table, filtered and sorted; NULL if the options name a column or
 * an extra table that is not there. */
FgTable *
fg_table_kind_make (const FgTableKind *kind, const FgTableRequest *request, GError **error)
{
  if (kind->check != NULL && !kind->check (request, error))
    return NULL;

  g_autoptr (FgTable) table = kind->make (request);
  if (!fg_table_check_sort (table, &request->options, error))
    return NULL;
  return fg_table_arrange (g_steal_pointer (&table), &request->options);
}
