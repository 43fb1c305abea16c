/* The call tree as a table, depth first. */
#include <glib/gi18n.h>

#include "fg-call-tree-match.h"
#include "fg-function-columns.h"
#include "fg-typical-frames.h"

static const FgColumn place_columns[] = {
  { "track", N_ ("Thread"), "", FG_COLUMN_TEXT, FG_HOLDS_THREADS, .rank = 1 },
  { "depth", N_ ("Depth"), "", FG_COLUMN_ID, FG_COLUMN_OFF_SCREEN },
};
#define N_PLACE_COLUMNS ((guint) G_N_ELEMENTS (place_columns))

typedef struct
{
  FgCallTree *tree;
  FgMatchedTimes *typical; /* (nullable): by node */
  FgFunctionColumns columns;
} TreeRows;

static FgRow
describe_node (gconstpointer data, guint index)
{
  const FgCallTreeNode *node = &((const TreeRows *) data)->tree->nodes[index];
  FgRow row = FG_ROW_INIT (node->id);

  row.depth = node->depth;
  row.weight = node->width;
  row.symbol = node->symbol;
  return row;
}

static FgCell
get_node_cell (gconstpointer data, guint index, guint column)
{
  const TreeRows *self = data;
  const FgProfile *profile = self->tree->profile;
  const FgCallTreeNode *node = &self->tree->nodes[index];

  if (column == 0)
    return (FgCell){ node->track != FG_NONE ? profile->tracks[node->track].name : NULL, NAN };
  if (column == 1)
    return (FgCell){ NULL, node->depth };

  FgFigures figures = fg_call_tree_get_figures (self->tree, node);
  FgFunctionRow row = { &profile->symbols[node->symbol], &figures,
                        self->typical != NULL ? self->typical[index] : (FgMatchedTimes){ NAN, NAN } };
  return fg_function_columns_get (&self->columns, &row, column - N_PLACE_COLUMNS);
}

/* Tracks are merged in all of a tree's nodes, or in none. */
static gboolean
lacks_tree_column (gconstpointer data, guint column)
{
  const TreeRows *self = data;

  if (column >= N_PLACE_COLUMNS)
    return fg_function_columns_lack (&self->columns, column - N_PLACE_COLUMNS);
  return column == 0 && self->tree->n_nodes > 0 && self->tree->nodes[0].track == FG_NONE;
}

static void
free_tree_rows (gpointer data)
{
  TreeRows *self = data;

  g_object_unref (self->tree);
  g_free (self->typical);
  g_free (self);
}

/* Returns: (transfer full) (array) (nullable): each node's times in as many typical frames. */
static FgMatchedTimes *
match_typical (const FgTableRequest *request, const FgCallTree *tree)
{
  double scale = NAN;
  g_autoptr (FgScope) typical = fg_scope_dup_typical (request->scope, &scale);

  if (typical == NULL)
    return NULL;
  return fg_call_tree_match_times (tree, fg_scope_aggregate (typical, FG_TIMES_ONLY), &request->options,
                                   scale);
}

/* A container, such as a mod, is as wide as its own time, though its total may include other mods' too. */
static gboolean
follows_totals (const FgCallTree *tree)
{
  double last_ns = INFINITY;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].depth == 0)
      {
        double total_ns = fg_call_tree_get_figures (tree, &tree->nodes[i]).total_ns;

        if (total_ns > last_ns)
          return FALSE;
        last_ns = total_ns;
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
  static const FgRowSource source = { describe_node, get_node_cell, lacks_tree_column, free_tree_rows };
  FgTable *table = fg_table_new (place_columns, N_PLACE_COLUMNS);
  TreeRows *rows = g_new (TreeRows, 1);
  gboolean is_cut = FALSE;

  *rows = (TreeRows){ g_object_ref (tree), match_typical (request, tree) };
  rows->columns = fg_function_columns_add (table, request->scope, tree->denominators, tree->figures.sets,
                                           rows->typical != NULL);
  fg_table_set_source (table, &source, rows, tree->n_nodes);
  for (guint32 i = 0; tree->max_callers > 0 && i < tree->n_nodes; i++)
    is_cut |= tree->nodes[i].depth == tree->max_callers;
  declare_order (table, tree, request->options.direction);
  if (is_cut)
    fg_table_add_remark (table, _ ("Only the nearest %d callers are shown"), (gint) tree->max_callers);
  return table;
}

static FgTable *
make_tree_table (const FgTableRequest *request)
{
  /* The scope would keep the top-down tree in memory beside a bottom-up one. */
  FgCallTree *top_down = request->options.direction == FG_BOTTOM_UP
                             ? fg_scope_aggregate (request->scope, FG_EVERY_FIGURE)
                             : g_object_ref (fg_scope_get_tree (request->scope));
  g_autoptr (FgCallTree) tree = fg_table_options_shape_tree (&request->options, top_down, FALSE);

  g_object_unref (top_down);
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
