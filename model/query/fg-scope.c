#include "fg-scope.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-call-tree-filter.h"

/* Vsync jitters, so with no budget given, half of all frames would be just over the assumed one. */
#define ASSUMED_SLACK 1.1

static void
forget_results (FgScope *self)
{
  g_clear_pointer (&self->tree, fg_call_tree_unref);
  g_clear_pointer (&self->typical_tree, fg_call_tree_unref);
}

/* Returns: (transfer full): the whole of @profile, with its own frames and default tracks. */
FgScope *
fg_scope_new (FgProfile *profile)
{
  FgScope *self = g_new0 (FgScope, 1);

  self->profile = g_object_ref (profile);
  self->frames = fg_frame_set_ref (profile->frames);
  self->selection = fg_selection_new_all (self->frames);
  self->n_profiles = 1;
  self->focus = FG_NONE;
  self->tracks = g_new0 (guint8, profile->n_tracks + 1);
  fg_scope_choose_tracks (self, FG_LAYER_DEFAULT, NULL, NULL);
  return self;
}

/* Returns: (transfer full): the same question, with nothing worked out yet. */
FgScope *
fg_scope_copy (const FgScope *self)
{
  FgScope *copy = g_memdup2 (self, sizeof *self);

  g_object_ref (copy->profile);
  fg_frame_set_ref (copy->frames);
  fg_selection_ref (copy->selection);
  copy->tracks = g_memdup2 (self->tracks, self->profile->n_tracks + 1);
  copy->filter = g_strdup (self->filter);
  copy->sort_id = g_strdup (self->sort_id);
  copy->hidden = g_strdupv (self->hidden);
  copy->collapsed = g_strdupv (self->collapsed);
  copy->extra_name = g_strdup (self->extra_name);
  copy->baseline = self->baseline != NULL ? g_ptr_array_ref (self->baseline) : NULL;
  copy->peers = self->peers != NULL ? g_ptr_array_ref (self->peers) : NULL;
  copy->function = g_strdup (self->function);
  copy->search = g_strdup (self->search);
  copy->tree = NULL;
  copy->typical_tree = NULL;
  return copy;
}

gboolean
fg_scope_has_default_tracks (const FgScope *self)
{
  for (guint32 i = 0; i < self->profile->n_tracks; i++)
    if (self->tracks[i] != self->profile->tracks[i].is_default)
      return FALSE;
  return TRUE;
}

/* Counts the tracks that @model counts. Those of another profile are told by name and layer. */
void
fg_scope_count_like (FgScope *self, const FgScope *model)
{
  gboolean is_default = fg_scope_has_default_tracks (model);

  for (guint32 i = 0; i < self->profile->n_tracks; i++)
    {
      const FgTrack *track = &self->profile->tracks[i];

      self->tracks[i] = self->profile == model->profile ? model->tracks[i] : is_default && track->is_default;
      for (guint32 k = 0; self->profile != model->profile && !is_default && k < model->profile->n_tracks; k++)
        self->tracks[i] |= model->tracks[k] && model->profile->tracks[k].layer == track->layer
                           && strcmp (model->profile->tracks[k].name, track->name) == 0;
    }
  self->has_picked_tracks = model->has_picked_tracks;
  forget_results (self);
}

/* Returns: (transfer full): a copy that has the budget of @model, and leaves out what it does. */
FgScope *
fg_scope_copy_alike (const FgScope *self, const FgScope *model)
{
  FgScope alike = *self;

  alike.budget_ns = model->budget_ns;
  alike.hidden = model->hidden;
  alike.collapsed = model->collapsed;

  FgScope *copy = fg_scope_copy (&alike);
  fg_scope_count_like (copy, model);
  return copy;
}

void
fg_scope_free (FgScope *self)
{
  forget_results (self);
  g_clear_pointer (&self->baseline, g_ptr_array_unref);
  g_clear_pointer (&self->peers, g_ptr_array_unref);
  g_free (self->function);
  g_free (self->search);
  g_strfreev (self->hidden);
  g_strfreev (self->collapsed);
  g_free (self->extra_name);
  g_free (self->sort_id);
  g_free (self->filter);
  g_free (self->tracks);
  fg_selection_unref (self->selection);
  fg_frame_set_unref (self->frames);
  g_object_unref (self->profile);
  g_free (self);
}

/* @selection: (transfer full) */
void
fg_scope_take_selection (FgScope *self, FgSelection *selection)
{
  fg_selection_unref (self->selection);
  self->selection = selection;
  forget_results (self);
}

/* Asks the same of @grown: the same run, with more at its end. */
void
fg_scope_grow (FgScope *self, FgProfile *grown)
{
  g_autoptr (FgProfile) old = self->profile;
  g_autofree guint8 *old_tracks = self->tracks;

  self->profile = g_object_ref (grown);
  self->tracks = g_new0 (guint8, grown->n_tracks + 1);
  for (guint32 i = 0; i < grown->n_tracks; i++)
    self->tracks[i] = i < old->n_tracks && old->tracks[i].root == grown->tracks[i].root
                          ? old_tracks[i]
                          : (guint8) grown->tracks[i].is_default;
  fg_frame_set_unref (self->frames);
  self->frames = fg_frame_set_ref (grown->frames);
  if (self->selection->kind == FG_SELECTION_ALL)
    fg_scope_take_selection (self, fg_selection_new_all (self->frames));
  else if (self->selection->kind == FG_SELECTION_TIME)
    fg_scope_take_selection (self, fg_selection_new_time (self->frames, self->selection->parts[0].range));
  forget_results (self);
}

/* Lets the slice or marker @name: (nullable) define the frames, or else the format, and selects everything.
 */
gboolean
fg_scope_set_frame_by (FgScope *self, const char *name, GError **error)
{
  FgFrameRule rule = { .name = name, .cost_kind = FG_COST_FRAME_TIME };
  FgFrameSet *frames = name != NULL ? fg_frame_set_new_by_rule (self->profile, &rule)
                                    : fg_frame_set_ref (self->profile->frames);

  if (frames == NULL)
    {
      g_set_error (error, FG_USAGE_ERROR, 0,
                   _ ("No slice or repeating marker is named “%s”, so it gives no frames"), name);
      return FALSE;
    }
  fg_frame_set_unref (self->frames);
  self->frames = frames;
  fg_scope_take_selection (self, fg_selection_new_all (frames));
  return TRUE;
}

/* Returns: (transfer none) (nullable): the name that fg_scope_set_frame_by() took. */
const char *
fg_scope_get_frame_by (const FgScope *self)
{
  return self->frames != self->profile->frames ? self->frames->source : NULL;
}

/* Async slices count when they are asked for by name, unless that is also the name of a thread's own
 * track: its time would then count twice. */
static gboolean
counts_when_named (const FgProfile *profile, const FgTrack *track)
{
  if (track->layer != FG_LAYER_ASYNC)
    return track->is_default;
  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (profile->tracks[i].is_default && strcmp (profile->tracks[i].name, track->name) == 0)
      return FALSE;
  return TRUE;
}

/* @names: (nullable): only the tracks with one of these names, each of which must exist */
gboolean
fg_scope_choose_tracks (FgScope *self, FgLayer layer, const char *const *names, GError **error)
{
  const FgProfile *profile = self->profile;

  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    {
      guint32 track = 0;

      while (track < profile->n_tracks && strcmp (profile->tracks[track].name, names[i]) != 0)
        track++;
      if (track == profile->n_tracks)
        {
          g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no track named “%s”"), names[i]);
          return FALSE;
        }
    }
  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const FgTrack *track = &profile->tracks[i];

      if (names != NULL && !g_strv_contains (names, track->name))
        self->tracks[i] = FALSE;
      else if (layer != FG_LAYER_DEFAULT)
        self->tracks[i] = track->layer == layer;
      else
        self->tracks[i] = (guint8) (names != NULL ? counts_when_named (profile, track) : track->is_default);
    }
  self->has_picked_tracks = names != NULL;
  forget_results (self);
  return TRUE;
}

/* A track that joins the aggregate takes the place of its thread's other layer, so nothing counts twice. */
void
fg_scope_toggle_track (FgScope *self, guint32 track)
{
  const FgTrack *tracks = self->profile->tracks;
  gboolean joins = !self->tracks[track];

  for (guint32 i = 0; joins && i < self->profile->n_tracks; i++)
    if (tracks[i].thread == tracks[track].thread)
      self->tracks[i] = FALSE;
  self->tracks[track] = (guint8) joins;
  self->has_picked_tracks = !fg_scope_has_default_tracks (self);
  forget_results (self);
}

/* A summary and a list of spikes tell of the same work, so only one of them counts: the summary for the
 * whole capture, and the list for a part of it. */
gboolean
fg_scope_counts_track (const FgScope *self, guint32 track)
{
  const FgTrack *tracks = self->profile->tracks;

  if (!self->tracks[track] || (tracks[track].kind != FG_TRACK_SUMMARY && !tracks[track].is_partial))
    return self->tracks[track];

  gboolean is_whole =
      fg_selection_get_length_ns (self->selection, self->profile) == self->profile->duration_ns
      || (self->selection->kind == FG_SELECTION_FRAMES
          && fg_selection_count_frames (self->selection) == self->frames->n_frames);
  for (guint32 i = 0; i < self->profile->n_tracks && tracks[track].is_partial == is_whole; i++)
    if (self->tracks[i] && (is_whole ? tracks[i].kind == FG_TRACK_SUMMARY : tracks[i].is_partial))
      return FALSE;
  return TRUE;
}

/* Returns: (transfer full): what the functions' figures are of. Buckets widen a time range to whole
 * intervals. */
FgSelection *
fg_scope_dup_counted_selection (const FgScope *self)
{
  const FgSelectionPart *part = &self->selection->parts[0];

  if (self->selection->kind == FG_SELECTION_TIME && part->n_frames > 0)
    for (guint32 i = 0; i < self->profile->n_tracks; i++)
      if (self->profile->tracks[i].kind == FG_TRACK_BUCKETED && fg_scope_counts_track (self, i))
        return fg_selection_new_frames (self->frames, part->first_frame,
                                        part->first_frame + part->n_frames - 1);
  return fg_selection_ref (self->selection);
}

/* Returns: what to divide the functions' figures by for a per-frame average. */
double
fg_scope_weigh_frames (const FgScope *self)
{
  g_autoptr (FgSelection) counted = fg_scope_dup_counted_selection (self);

  return fg_selection_weigh_frames (counted, self->frames);
}

/* A marker of the whole capture, on no thread, always counts. */
gboolean
fg_scope_counts_marker (const FgScope *self, const FgMarker *marker)
{
  if (!self->has_picked_tracks || marker->thread == FG_NONE)
    return TRUE;
  for (guint32 i = 0; i < self->profile->n_tracks; i++)
    if (self->tracks[i] && self->profile->tracks[i].thread == marker->thread)
      return TRUE;
  return FALSE;
}

/* Returns: (transfer none): the aggregate of the selection, worked out on first use. */
const FgCallTree *
fg_scope_get_tree (FgScope *self)
{
  if (self->tree != NULL)
    return self->tree;

  g_autofree guint8 *counted = g_new (guint8, self->profile->n_tracks + 1);
  for (guint32 i = 0; i < self->profile->n_tracks; i++)
    counted[i] = (guint8) fg_scope_counts_track (self, i);
  self->tree = fg_aggregate_full (self->profile, self->selection, counted, self->extremes);
  if (self->hidden != NULL || self->collapsed != NULL)
    {
      g_autoptr (FgCallTree) whole = self->tree;

      self->tree = fg_call_tree_reshape (
          whole, &(FgShape){ (const char *const *) self->hidden, (const char *const *) self->collapsed });
    }
  return self->tree;
}

/* Returns: (transfer full): @tree in the scope's direction, and folded if it asks for that. */
FgCallTree *
fg_scope_shape_tree (const FgScope *self, const FgCallTree *tree, gboolean merges_tracks)
{
  FgShape shape = { .merges_tracks = merges_tracks, .folds_recursion = self->folds_recursion };
  g_autoptr (FgCallTree) shaped = merges_tracks || self->folds_recursion
                                      ? fg_call_tree_reshape (tree, &shape)
                                      : fg_call_tree_ref ((FgCallTree *) tree);

  return self->direction == FG_TOP_DOWN ? g_steal_pointer (&shaped)
                                        : fg_call_tree_walk_from (shaped, self->direction, self->function);
}

static gboolean
budget_is_assumed (const FgScope *self, const FgFrame *frame)
{
  return self->budget_ns <= 0 && frame->budget_ns == FG_NO_TIME;
}

/* Returns: the user's budget, else the frame's own, else the assumed one; NAN for a frame with no cost. */
double
fg_scope_get_budget_ns (const FgScope *self, const FgFrame *frame)
{
  if (frame->cost_ns == FG_NO_TIME)
    return NAN;
  if (budget_is_assumed (self, frame))
    return FG_ASSUMED_BUDGET_NS;
  return self->budget_ns > 0 ? self->budget_ns : (double) frame->budget_ns;
}

FgFrameGrade
fg_scope_grade_frame (const FgScope *self, const FgFrame *frame)
{
  double limit_ns =
      fg_scope_get_budget_ns (self, frame) * (budget_is_assumed (self, frame) ? ASSUMED_SLACK : 1);

  if ((double) frame->cost_ns > 2 * limit_ns)
    return FG_FRAME_OVER_TWICE;
  return (double) frame->cost_ns > limit_ns ? FG_FRAME_OVER_BUDGET : FG_FRAME_WITHIN_BUDGET;
}

/* @names: (nullable) */
gboolean
fg_names_have (GStrv names, const char *name)
{
  return names != NULL && g_strv_contains ((const char *const *) names, name);
}

/* Adds @name to a list, or takes it out. @names: (inout) (nullable): NULL when it is empty */
void
fg_names_set (GStrv *names, const char *name, gboolean is_member)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) old = *names;

  for (gsize i = 0; old != NULL && old[i] != NULL; i++)
    if (strcmp (old[i], name) != 0)
      g_strv_builder_add (builder, old[i]);
  if (is_member)
    g_strv_builder_add (builder, name);
  *names = g_strv_builder_end (builder);
  if (**names == NULL)
    g_clear_pointer (names, g_strfreev);
}
