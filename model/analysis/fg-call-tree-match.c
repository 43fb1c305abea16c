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

/* Returns: (transfer full) (array): for each node of @tree, the width, or else the self time, of the
 * same path in @base, times @scale; 0 where @base has no such path. */
double *
fg_call_tree_match (const FgCallTree *tree, const FgCallTree *base, double scale, gboolean by_self)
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
          by_self ? base->nodes[i].figures.self_ns : base->nodes[i].width;
    }
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      guint64 path = shares_ids ? tree->nodes[i].id : hashes[i];

      matched[i] =
          scale * sums[fg_pair_map_intern (&by_path, (guint32) (path >> 32), (guint32) path, base->n_nodes)];
    }
  return matched;
}
