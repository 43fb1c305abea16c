#include "fg-call-tree-invert.h"

#include "fg-call-tree-draft.h"
#include "fg-interrupt.h"

/* Bottom-up, the functions with no time of their own share this many rows for their callers. */
#define MAX_WIDTHLESS_ROWS 500000
/* A bottom-up tree with more rows than this is made again with fewer callers. */
#define MAX_ROWS 1500000

/* Returns: (transfer full) (array): for each node, the first after it that it does not call. */
guint32 *
fg_call_tree_find_subtree_ends (const FgCallTree *self)
{
  guint32 *ends = g_new0 (guint32, self->n_nodes + 1);

  for (guint32 i = self->n_nodes; i-- > 0;)
    {
      ends[i] = MAX (ends[i], i + 1);
      if (self->nodes[i].parent != FG_NONE)
        ends[self->nodes[i].parent] = MAX (ends[self->nodes[i].parent], ends[i]);
    }
  return ends;
}

typedef struct
{
  const FgCallTree *tree;
  FgCallTreeDraft *draft;
  const guint32 *subtree_ends;
  GArray *totalled_to; /* guint32, by inverted node: source nodes before this index are already counted in its
                          total */
} CallerWalk;

/* Adds the figures of @start to each inverted node along its chain of callers. A call is left out of a
 * node's total only if it is nested in another call with the same chain. */
static void
add_with_callers (CallerWalk *self, guint32 start, double width, guint max_callers)
{
  const FgCallTreeNode *nodes = self->tree->nodes;
  FgFigures figures = fg_call_tree_get_figures (self->tree, &nodes[start]);
  guint32 inverted = FG_NONE;
  guint32 node = start;

  for (guint step = 0; node != FG_NONE && step <= max_callers; step++, node = nodes[node].parent)
    {
      inverted = fg_call_tree_draft_add (self->draft, inverted, nodes[node].symbol, FG_NONE);
      if (inverted == self->totalled_to->len)
        g_array_set_size (self->totalled_to, inverted + 1);

      FgCallTreeNode *sum = fg_call_tree_draft_get (self->draft, inverted);
      guint32 *totalled_to = &g_array_index (self->totalled_to, guint32, inverted);
      sum->width = fg_add_known (sum->width, width);
      fg_figure_array_add (&self->draft->figures, inverted, &figures, start >= *totalled_to);
      *totalled_to = MAX (*totalled_to, self->subtree_ends[start]);
    }
}

/* Returns: what @node adds to the width of each of its rows in a bottom-up tree. */
double
fg_call_tree_get_own_width (const FgCallTree *tree, guint32 node)
{
  FgFigures figures = fg_call_tree_get_figures (tree, &tree->nodes[node]);

  return fg_add_known (isnan (figures.self_ns) ? figures.self_samples : figures.self_ns, 0);
}

/* Returns: FALSE if it gave up for having too many rows. */
static gboolean
try_bottom_up (CallerWalk *self, guint max_callers)
{
  const FgCallTree *tree = self->tree;
  g_autofree guint8 *has_width = g_new0 (guint8, tree->profile->n_symbols + 1);
  guint n_widthless = 1;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    if (fg_call_tree_get_own_width (tree, i) > 0)
      has_width[tree->nodes[i].symbol] = TRUE;
  for (guint32 i = 0; i < tree->n_nodes; i++)
    n_widthless += !has_width[tree->nodes[i].symbol];

  guint widthless_callers = CLAMP (MAX_WIDTHLESS_ROWS / n_widthless, 1, max_callers);
  for (guint32 i = 0; i < tree->n_nodes && !fg_is_interrupted_at (i); i++)
    {
      if (self->draft->nodes.len > MAX_ROWS && max_callers > 1)
        return FALSE;
      if (!fg_symbol_is_container (&tree->profile->symbols[tree->nodes[i].symbol]))
        add_with_callers (self, i, fg_call_tree_get_own_width (tree, i),
                          has_width[tree->nodes[i].symbol] ? max_callers : widthless_callers);
    }
  return TRUE;
}

/* Returns: how many levels of callers the tree has room for. */
static guint
add_bottom_up (CallerWalk *self)
{
  guint max_callers = FG_MAX_CALLERS;

  while (!try_bottom_up (self, max_callers))
    {
      guint32 depth = 0;

      for (guint32 i = 0; i < self->draft->nodes.len; i++)
        depth = MAX (depth, fg_call_tree_draft_get (self->draft, i)->depth);
      max_callers = MAX (depth / 3, 1);
      fg_call_tree_draft_clear (self->draft);
      g_array_set_size (self->totalled_to, 0);
    }
  return max_callers;
}

static guint32
add_with_callees (FgCallTreeDraft *draft, const FgCallTree *self, guint32 start, guint32 *moved_to)
{
  guint32 i = start;

  for (; i == start || (i < self->n_nodes && self->nodes[i].depth > self->nodes[start].depth); i++)
    {
      FgFigures own = fg_call_tree_get_own_figures (self, &self->nodes[i]);

      moved_to[i] = fg_call_tree_draft_add (draft, i == start ? FG_NONE : moved_to[self->nodes[i].parent],
                                            self->nodes[i].symbol, FG_NONE);
      fg_figure_array_add (&draft->figures, moved_to[i], &own, TRUE);
    }
  return i - 1;
}

/* Only the outermost calls have width, so that a row's callers fit within it. */
static void
add_callers (CallerWalk *self, const guint8 *is_named)
{
  guint32 outermost_end = 0;

  for (guint32 i = 0; i < self->tree->n_nodes && !fg_is_interrupted_at (i); i++)
    if (is_named[self->tree->nodes[i].symbol])
      {
        add_with_callers (self, i, i >= outermost_end ? self->tree->nodes[i].width : 0, FG_MAX_CALLERS);
        outermost_end = MAX (outermost_end, self->subtree_ends[i]);
      }
}

static void
add_callees (FgCallTreeDraft *draft, const FgCallTree *self, const guint8 *is_named)
{
  g_autofree guint32 *moved_to = g_new (guint32, self->n_nodes + 1);

  for (guint32 i = 0; i < self->n_nodes; i++)
    if (is_named[self->nodes[i].symbol])
      i = add_with_callees (draft, self, i, moved_to);
}

static FgCallTree *
finish_walk (const FgCallTree *self, FgCallTreeDraft *draft, guint max_callers)
{
  FgCallTree *tree = fg_call_tree_draft_finish (draft, self->profile, self->denominators);

  tree->max_callers = max_callers;
  return tree;
}

/* Returns: (transfer full): the bottom-up tree, with tracks merged. */
FgCallTree *
fg_call_tree_invert (const FgCallTree *self)
{
  FgCallTreeDraft draft = fg_call_tree_draft_make (self->figures.sets);
  g_autofree guint32 *subtree_ends = fg_call_tree_find_subtree_ends (self);
  g_autoptr (GArray) totalled_to = g_array_new (FALSE, TRUE, sizeof (guint32));
  guint max_callers = add_bottom_up (&(CallerWalk){ self, &draft, subtree_ends, totalled_to });

  return finish_walk (self, &draft, max_callers);
}

/* Returns: (transfer full): the tree of what calls the functions named @name: (nullable). */
FgCallTree *
fg_call_tree_callers (const FgCallTree *self, const char *name)
{
  FgCallTreeDraft draft = fg_call_tree_draft_make (self->figures.sets);
  g_autofree guint8 *is_named = fg_mark_named (self->profile, name);
  g_autofree guint32 *subtree_ends = fg_call_tree_find_subtree_ends (self);
  g_autoptr (GArray) totalled_to = g_array_new (FALSE, TRUE, sizeof (guint32));

  add_callers (&(CallerWalk){ self, &draft, subtree_ends, totalled_to }, is_named);
  return finish_walk (self, &draft, FG_MAX_CALLERS);
}

/* Returns: (transfer full): the tree of what the functions named @name: (nullable) call. */
FgCallTree *
fg_call_tree_callees (const FgCallTree *self, const char *name)
{
  FgCallTreeDraft draft = fg_call_tree_draft_make (self->figures.sets);
  g_autofree guint8 *is_named = fg_mark_named (self->profile, name);

  add_callees (&draft, self, is_named);
  return finish_walk (self, &draft, 0);
}

/* Returns: (transfer full) (array): for each symbol, whether it has the name @name: (nullable). */
guint8 *
fg_mark_named (const FgProfile *profile, const char *name)
{
  guint8 *marks = g_new0 (guint8, profile->n_symbols + 1);

  for (guint32 i = 0; i < profile->n_symbols; i++)
    marks[i] = g_strcmp0 (profile->symbols[i].name, name) == 0;
  return marks;
}
