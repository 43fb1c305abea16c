/* The racks and the plugins of an audio rig: the rows of the table of functions that are one or the other. */
#include <glib/gi18n.h>

#include "fg-table-filter.h"
#include "fg-table-registry.h"

typedef struct
{
  const FgProfile *profile;
  FgSymbolFlags flag;
} Wanted;

static gboolean
is_wanted (const FgTable *table, guint row, gconstpointer data)
{
  const Wanted *wanted = data;

  return (wanted->profile->symbols[fg_table_get_row (table, row)->symbol].flags & wanted->flag) != 0;
}

static gboolean
has_any (const FgProfile *profile, FgSymbolFlags flag)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    if ((profile->symbols[i].flags & flag) != 0)
      return TRUE;
  return FALSE;
}

/* A dropout comes from the worst cycle, so the highest peak is first. */
static FgTable *
make_parts_table (const FgTableRequest *request, FgSymbolFlags flag)
{
  const FgProfile *profile = request->scope->profile;
  g_autoptr (FgTable) functions = fg_table_kind_find ("functions")->make (request);
  FgTable *table = fg_table_copy_rows (functions, is_wanted, &(Wanted){ profile, flag });
  guint peak = 0;

  if (fg_table_find_column (table, "max_load_pct", &peak))
    fg_table_sort (table, peak, FALSE);
  if (!has_any (profile, FG_SYMBOL_RACK | FG_SYMBOL_PLUGIN))
    fg_table_add_remark (table, _ ("This profile has no racks or plugins"));
  return table;
}

static FgTable *
make_racks_table (const FgTableRequest *request)
{
  return make_parts_table (request, FG_SYMBOL_RACK);
}

static FgTable *
make_plugins_table (const FgTableRequest *request)
{
  return make_parts_table (request, FG_SYMBOL_PLUGIN);
}

static gboolean
has_racks (const FgTableRequest *request)
{
  return has_any (request->scope->profile, FG_SYMBOL_RACK);
}

static gboolean
has_plugins (const FgTableRequest *request)
{
  return has_any (request->scope->profile, FG_SYMBOL_PLUGIN);
}

const FgTableKind fg_racks_table = {
  .id = "racks",
  .title = N_ ("Racks"),
  .summary = N_ ("Load by audio rack"),
  .make = make_racks_table,
  .is_available = has_racks,
  .has_function_columns = TRUE,
  .beside = FG_BESIDE_NOTHING,
};

const FgTableKind fg_plugins_table = {
  .id = "plugins",
  .title = N_ ("Plugins"),
  .summary = N_ ("Load by audio plugin"),
  .make = make_plugins_table,
  .is_available = has_plugins,
  .has_function_columns = TRUE,
  .beside = FG_BESIDE_NOTHING,
};
