#include "fg-typical-frames.h"

#include "fg-hitches.h"

static gboolean
has_typical_figures (const FgScope *self)
{
  for (guint32 i = 0; i < self->profile->n_tracks; i++)
    if (fg_scope_counts_track (self, i)
        && (self->profile->tracks[i].kind == FG_TRACK_SUMMARY || self->profile->tracks[i].is_partial))
      return FALSE;
  return fg_selection_count_frames (self->selection) > 0;
}

static FgTypicalTree *
make_typical_tree (const FgScope *scope)
{
  FgTypicalTree *typical = g_new0 (FgTypicalTree, 1);
  FgSelection *frames =
      has_typical_figures (scope) ? fg_select_typical_frames (scope, scope->selection) : NULL;

  typical->scale = NAN;
  if (frames == NULL)
    return typical;

  g_autoptr (FgScope) around = fg_scope_with_selection (scope, frames);
  typical->tree = fg_scope_aggregate (around, FG_WITHOUT_EXTREMES);
  typical->scale = fg_scope_weigh_frames (scope) / (double) fg_selection_count_frames (frames);
  return typical;
}

/* Returns: (transfer none): the aggregate of the typical frames around the selection, computed on first use.
 * It has no shortest or longest calls. With no typical frames its tree is NULL and its scale NAN. */
const FgTypicalTree *
fg_scope_get_typical_tree (const FgScope *self)
{
  FgTypicalTree **cache = &((FgScope *) self)->typical;

  if (g_once_init_enter (cache))
    g_once_init_leave (cache, make_typical_tree (self));
  return *cache;
}
