#include "fg-typical-frames.h"

#include "fg-hitches.h"

#define FNV_PRIME G_GUINT64_CONSTANT (0x100000001b3)

static gboolean
has_typical_figures (const FgScope *self)
{
  for (guint32 i = 0; i < self->profile->n_tracks; i++)
    if (fg_scope_counts_track (self, i)
        && (self->profile->tracks[i].kind == FG_TRACK_SUMMARY || self->profile->tracks[i].is_partial))
      return FALSE;
  return fg_selection_count_frames (self->selection) > 0;
}

/**
 * fg_scope_get_typical_tree:
 * @scale: (out): what to multiply its times by, for as many frames as are selected
 *
 * Returns: (transfer none) (nullable): the aggregate of the selection's usual frames, if it has any, with
 * no shortest or longest calls
 */
const FgCallTree *
fg_scope_get_typical_tree (FgScope *self, double *scale)
{
  FgSelection *frames = self->typical_tree == NULL && has_typical_figures (self)
                            ? fg_select_typical_frames (self, self->selection)
                            : NULL;

  if (frames != NULL)
    {
      g_autoptr (FgScope) usual = fg_scope_copy (self);

      usual->extremes = FG_WITHOUT_EXTREMES;
      fg_scope_take_selection (usual, frames);
      self->typical_tree = fg_call_tree_ref ((FgCallTree *) fg_scope_get_tree (usual));
      self->typical_scale = fg_scope_weigh_frames (self) / (double) fg_selection_count_frames (frames);
    }
  if (self->typical_tree != NULL)
    *scale = self->typical_scale;
  return self->typical_tree;
}

/* Symbol ids differ between profiles, and lines between builds, so a path is told by names. */
static guint64 *
hash_paths (const FgCallTree *tree)
{
  guint64 *hashes = g_new (guint64, tree->n_nodes + 1);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      const FgSymbol *symbol = &tree->profile->symbols[node->symbol];
      const char *const parts[] = { symbol->name, symbol->file, symbol->group };
      guint64 hash = node->parent != FG_NONE ? hashes[node->parent] : node->track;

      for (gsize k = 0; k < G_N_ELEMENTS (parts); k++)
        {
          for (const char *at = parts[k]; at != NULL && *at != '\0'; at++)
            hash = (hash ^ (guint8) *at) * FNV_PRIME;
          hash *= FNV_PRIME;
        }
      hashes[i] = hash;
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
