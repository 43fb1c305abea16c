/* The call tree as a table, depth first. */
#include <glib/gi18n.h>

#include "fg-call-tree-match.h"
#include "fg-function-columns.h"
#include "fg-typical-frames.h"

/* Returns: (transfer full) (array) (nullable): each node's self time in as many typical frames. */
static double *
match_typical (const FgTableRequest *request, const FgCallTree *tree)
{
  const FgTypicalTree *typical = fg_scope_get_typical_tree (request->scope);

  if (typical->tree == NULL)
    return NULL;

  g_autoptr (FgCallTree) shaped = fg_table_options_shape_tree (&request->options, typical->tree, FALSE);
  return fg_call_tree_match (tree, shaped, typical->scale, TRUE);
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
  g_autofree double *typical_ns = match_typical (request, tree);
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
                               typical_ns != NULL ? typical_ns[i] : (double) NAN, &divisors);
      is_cut |= tree->max_callers > 0 && node->depth == tree->max_callers;
    }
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
  .is_available = fg_request_has_tracks,
  .make_from_tree = make_from_tree,
};
