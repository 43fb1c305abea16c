#include "fg-call-tree-match.h"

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

static double
get_width (const FgCallTreeNode *node)
{
  return node->width;
}

static double
get_self_ns (const FgCallTreeNode *node)
{
  return node->figures.self_ns;
}

static double
get_total_ns (const FgCallTreeNode *node)
{
  return node->figures.total_ns;
}

static double *
match_paths (const FgCallTree *tree, const FgCallTree *base, double scale,
             double (*measure) (const FgCallTreeNode *node))
{
  gboolean shares_ids = tree->profile == base->profile;
  g_autofree guint64 *hashes = shares_ids ? NULL : hash_paths (tree);
  g_autofree guint64 *base_hashes = shares_ids ? NULL : hash_paths (base);
  g_autofree double *sums = g_new0 (double, base->n_nodes + 1);
  g_auto (FgPairMap) by_path = { 0 };
  double *matched = g_new (double, tree->n_nodes + 1);

  for (guint32 i = 0; i < base->n_nodes; i++)
    {
      guint64 path = shares_ids ? base->nodes[i].id : base_hashes[i];

      sums[fg_pair_map_intern (&by_path, (guint32) (path >> 32), (guint32) path, i)] +=
          measure (&base->nodes[i]);
    }
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      guint64 path = shares_ids ? tree->nodes[i].id : hashes[i];

      matched[i] =
          scale * sums[fg_pair_map_intern (&by_path, (guint32) (path >> 32), (guint32) path, base->n_nodes)];
    }
  return matched;
}

/* Returns: (transfer full) (array): for each node of @tree, the width, or else the self time, of the
 * same path in @base, times @scale; 0 where @base has no such path. */
double *
fg_call_tree_match (const FgCallTree *tree, const FgCallTree *base, double scale, gboolean by_self)
{
  return match_paths (tree, base, scale, by_self ? get_self_ns : get_width);
}

/* Returns: (transfer full) (array): likewise, the total time. */
double *
fg_call_tree_match_totals (const FgCallTree *tree, const FgCallTree *base, double scale)
{
  return match_paths (tree, base, scale, get_total_ns);
}
