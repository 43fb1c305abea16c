/* The call tree as a table, depth first. */
#include <glib/gi18n.h>

#include "fg-call-tree-match.h"
#include "fg-function-columns.h"
#include "fg-typical-frames.h"

/* Returns: (transfer full) (array) (nullable): each node's times in as many typical frames. */
static FgTypicalTimes *
match_typical (const FgTableRequest *request, const FgCallTree *tree)
{
  const FgTypicalTree *typical = fg_scope_get_typical_tree (request->scope);

  if (typical->tree == NULL)
    return NULL;

  g_autoptr (FgCallTree) shaped = fg_table_options_shape_tree (&request->options, typical->tree, FALSE);
  g_autofree double *self_ns = fg_call_tree_match (tree, shaped, typical->scale, TRUE);
  g_autofree double *total_ns = fg_call_tree_match_totals (tree, shaped, typical->scale);
  FgTypicalTimes *times = g_new (FgTypicalTimes, tree->n_nodes + 1);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    times[i] = (FgTypicalTimes){ self_ns[i], total_ns[i] };
  return times;
}

/* A container, such as a mod, is as wide as its own time, though its total may include other mods' too. */
static gboolean
follows_totals (const FgCallTree *tree)
{
  double last_ns = INFINITY;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].depth == 0)
      {
        if (tree->nodes[i].figures.total_ns > last_ns)
          return FALSE;
        last_ns = tree->nodes[i].figures.total_ns;
      }
  return TRUE;
}

/* A call tree lists its threads one after another, and within each the widest callee first. */
static void
declare_order (FgTable *table, const FgCallTree *tree, FgDirection direction)
{
  const char *time_id = direction == FG_BOTTOM_UP || !follows_totals (tree) ? "self_ms" : "total_ms";
  const char *samples_id = direction == FG_BOTTOM_UP ? "self_samples" : "total_samples";
  const char *id = isnan (tree->denominators.busy_ns) ? samples_id : time_id;
  guint column = 0;

  if (tree->n_nodes > 0 && tree->nodes[0].track == tree->nodes[tree->n_nodes - 1].track
      && fg_table_find_column (table, id, &column))
    fg_table_declare_order (table, column, FALSE);
}

static FgTable *
make_from_tree (const FgTableRequest *request, FgCallTree *tree)
{
  static const FgColumn place_columns[] = {
    { "track", N_ ("Thread"), "", FG_COLUMN_TEXT, FG_HOLDS_THREADS, .rank = 1 },
    { "depth", N_ ("Depth"), "", FG_COLUMN_ID, FG_COLUMN_OFF_SCREEN },
  };
  const FgProfile *profile = request->scope->profile;
  FgTable *table = fg_table_new (place_columns, G_N_ELEMENTS (place_columns));
  FgFunctionDivisors divisors = fg_function_columns_add (table, request->scope);
  g_autofree FgTypicalTimes *typical = match_typical (request, tree);
  gboolean is_cut = FALSE;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      FgRow *row = fg_table_add_row (table);

      row->id = node->id;
      row->depth = node->depth;
      row->weight = node->width;
      row->symbol = node->symbol;
      fg_table_put_text (table, node->track != FG_NONE ? profile->tracks[node->track].name : NULL);
      fg_table_put_number (table, node->depth);
      fg_function_columns_put (table, &profile->symbols[node->symbol], &node->figures,
                               typical != NULL ? typical[i] : (FgTypicalTimes){ NAN, NAN }, &divisors);
      is_cut |= tree->max_callers > 0 && node->depth == tree->max_callers;
    }
  declare_order (table, tree, request->options.direction);
  if (is_cut)
    fg_table_add_remark (table, _ ("Only the nearest %d callers are shown"), (gint) tree->max_callers);
  return table;
}

static FgTable *
make_tree_table (const FgTableRequest *request)
{
  g_autoptr (FgCallTree) tree =
      fg_table_options_shape_tree (&request->options, fg_scope_get_tree (request->scope), FALSE);

  return make_from_tree (request, tree);
}

const FgTableKind fg_tree_table = {
  .id = "tree",
  .title = N_ ("Call Tree"),
  .summary = N_ ("The call tree, depth first"),
  .make = make_tree_table,
  .has_function_columns = TRUE,
  .is_available = fg_request_has_calls,
  .make_from_tree = make_from_tree,
};
