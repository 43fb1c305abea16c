#include "fg-table-registry.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-table-filter.h"

/* One line for each table, in the order of the window's pages. TABLE (name) stands for fg_name_table. */
/* clang-format off */
#define FOR_EACH_TABLE(TABLE) \
  TABLE (compare)             \
  TABLE (compare_groups)      \
  TABLE (compare_causes)      \
  TABLE (compare_stats)       \
  TABLE (functions)           \
  TABLE (tree)                \
  TABLE (stats)               \
  TABLE (drivers)             \
  TABLE (groups)              \
  TABLE (files)               \
  TABLE (compare_files)       \
  TABLE (lines)               \
  TABLE (racks)               \
  TABLE (plugins)             \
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
