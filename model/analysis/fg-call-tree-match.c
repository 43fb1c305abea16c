#include "fg-call-tree-match.h"

#include "fg-interrupt.h"

static guint64
mix_text (guint64 hash, const char *text)
{
  const guint64 fnv_prime = G_GUINT64_CONSTANT (0x100000001b3);

  for (; text != NULL && *text != '\0'; text++)
    hash = (hash ^ (guint8) *text) * fnv_prime;
  return (hash ^ 0xff) * fnv_prime;
}

/* Hashes what a function keeps from build to build: its name, file and group, but not its line. */
guint64
fg_symbol_hash_identity (const FgSymbol *symbol, guint64 seed)
{
  return mix_text (mix_text (mix_text (seed, symbol->name), symbol->file), symbol->group);
}

/* Symbol ids and track numbers differ between profiles, so a call path is matched across profiles by a
 * hash of its names. */
static guint64 *
hash_paths (const FgCallTree *tree)
{
  guint64 *hashes = g_new (guint64, tree->n_nodes + 1);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      guint64 callers = node->parent != FG_NONE ? hashes[node->parent] : 0;

      hashes[i] = fg_symbol_hash_identity (&tree->profile->symbols[node->symbol], callers);
    }
  return hashes;
}

/* Finds a tree's nodes by their paths. Several threads may have the same path of names. */
typedef struct
{
  const FgCallTree *tree;
  guint64 *hashes; /* (nullable): by node; NULL if the nodes' ids serve */
  guint32 *slots;  /* a hash table of nodes + 1: the first with each path */
  gsize n_slots;
} PathIndex;

static guint64
get_path (const FgCallTree *tree, const guint64 *hashes, guint32 node)
{
  return hashes != NULL ? hashes[node] : tree->nodes[node].id;
}

/* Returns: (transfer none): the slot that holds @path, or the free one that would. */
static guint32 *
probe (const PathIndex *self, guint64 path)
{
  gsize at = fg_path_id_to_slot (path, self->n_slots);

  while (self->slots[at] != 0 && get_path (self->tree, self->hashes, self->slots[at] - 1) != path)
    at = (at + 1) & (self->n_slots - 1);
  return &self->slots[at];
}

/* Writes @n_values figures of @node to @values. */
typedef void (*MeasureFunc) (const FgCallTree *tree, const FgCallTreeNode *node, double *values);

/* Returns: (transfer full) (array): @n_values, at most two, for each node of @tree */
static double *
match_paths (const FgCallTree *tree, const FgCallTree *base, double scale, MeasureFunc measure,
             gsize n_values)
{
  gboolean shares_ids = tree->profile == base->profile;
  gsize n_slots = (gsize) 1 << g_bit_storage (tree->n_nodes + tree->n_nodes / 2);
  g_autofree guint64 *hashes = shares_ids ? NULL : hash_paths (tree);
  g_autofree guint64 *base_hashes = shares_ids ? NULL : hash_paths (base);
  g_autofree guint32 *slots = g_new0 (guint32, n_slots);
  g_autofree guint32 *first_alike = g_new (guint32, tree->n_nodes + 1);
  PathIndex index = { tree, hashes, slots, n_slots };
  double *matched = g_new0 (double, (tree->n_nodes + 1) * n_values);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      guint32 *slot = probe (&index, get_path (tree, hashes, i));

      if (*slot == 0)
        *slot = i + 1;
      first_alike[i] = *slot - 1;
    }
  for (guint32 i = 0; i < base->n_nodes && !fg_is_interrupted_at (i); i++)
    {
      guint32 link = *probe (&index, get_path (base, base_hashes, i));
      double values[2] = { 0 };

      measure (base, &base->nodes[i], values);
      for (gsize k = 0; link != 0 && k < n_values; k++)
        matched[(link - 1) * n_values + k] += values[k];
    }
  for (guint32 i = tree->n_nodes; i-- > 0;)
    for (gsize k = 0; k < n_values; k++)
      matched[i * n_values + k] = scale * matched[first_alike[i] * n_values + k];
  return matched;
}

static void
measure_width (const FgCallTree *tree, const FgCallTreeNode *node, double *values)
{
  values[0] = node->width;
}

/* Returns: (transfer full) (array): for each node of @tree, the width of the same path in @base, times
 * @scale; 0 where @base has no such path. */
double *
fg_call_tree_match_widths (const FgCallTree *tree, const FgCallTree *base, double scale)
{
  return match_paths (tree, base, scale, measure_width, 1);
}

static void
measure_times (const FgCallTree *tree, const FgCallTreeNode *node, double *values)
{
  FgFigures figures = fg_call_tree_get_figures (tree, node);

  values[0] = figures.self_ns;
  values[1] = figures.total_ns;
}

/* Returns: (transfer full) (array): likewise, its times. */
FgMatchedTimes *
fg_call_tree_match_times (const FgCallTree *tree, const FgCallTree *base, double scale)
{
  G_STATIC_ASSERT (sizeof (FgMatchedTimes) == 2 * sizeof (double));

  return (FgMatchedTimes *) match_paths (tree, base, scale, measure_times, 2);
}
