#include "fg-selection-results.h"

#include <glib/gi18n.h>

#include "fg-hitches.h"
#include "fg-occurrences.h"
#include "fg-typical-frames.h"

#include "fg-format.h"
#include "fg-hitch-text.h"
#include "fg-selection-text.h"

static gboolean
selects_only_hitches (const FgScope *scope)
{
  FG_FOR_EACH_FRAME (scope->selection, i)
    if (!fg_is_hitch (scope, i))
      return FALSE;
  return scope->selection->kind == FG_SELECTION_FRAMES;
}

/* What a side's times are divided by before they are compared: its frames, or else its length. */
static double
weigh (const FgScope *scope, gboolean by_frame)
{
  g_autoptr (FgSelection) counted = fg_scope_dup_counted_selection (scope);

  return by_frame ? fg_selection_weigh_frames (counted, scope->frames)
                  : (double) fg_selection_get_length_ns (counted, scope->profile);
}

static double *
match_flame (FgResults *self, FgScope *base)
{
  FgScope *scope = self->scope;
  const FgCallTree *other = NULL;
  double scale = NAN;

  if (base != NULL)
    {
      gboolean by_frame = weigh (scope, TRUE) > 0 && weigh (base, TRUE) > 0;

      other = fg_scope_get_tree (base);
      scale = fg_ratio (weigh (scope, by_frame), weigh (base, by_frame));
    }
  else if (selects_only_hitches (scope))
    other = fg_scope_get_typical_tree (scope, &scale);
  if (other == NULL || isnan (scale) || isnan (other->denominators.busy_ns)
      || isnan (self->flame->denominators.busy_ns))
    return NULL;

  g_autoptr (FgCallTree) merged = fg_scope_shape_tree (scope, other, TRUE);
  return fg_call_tree_match (self->flame, merged, scale, FALSE);
}

/* @scope: (transfer full). Returns: (transfer full) */
FgResults *
fg_results_compute (FgScope *scope, const FgTableKind *kind)
{
  FgResults *self = g_new0 (FgResults, 1);

  self->scope = scope;
  self->kind = kind;
  self->table = fg_table_kind_make (kind, scope, NULL);
  if (self->table == NULL)
    {
      /* The column or the extra table that was asked for is not in this profile. */
      g_clear_pointer (&scope->extra_name, g_free);
      g_clear_pointer (&scope->sort_id, g_free);
      self->table = fg_table_kind_make (kind, scope, NULL);
    }
  self->flame = fg_scope_shape_tree (scope, fg_scope_get_tree (scope), TRUE);
  self->stats = fg_frame_stats_measure (scope);
  self->sentence = scope->frames->n_frames > 0 ? fg_dup_hitch_sentence (scope) : NULL;

  g_autoptr (FgScope) base =
      scope->baseline != NULL ? fg_scope_copy_alike (g_ptr_array_index (scope->baseline, 0), scope) : NULL;
  self->flame_base = match_flame (self, base);
  self->shows_lengths = scope->frames->n_frames > 0 && scope->frames->cost_kind != FG_COST_NONE
                        && (scope->profile->n_tracks == 0 || g_str_has_suffix (kind->id, "stats"));
  if (self->shows_lengths)
    self->lengths = fg_distribution_of_frames (scope);
  if (self->shows_lengths && base != NULL)
    self->base_lengths = fg_distribution_of_frames (base);
  if (kind->make == fg_make_calls_table)
    {
      self->shows_lengths = self->lengths_are_calls = TRUE;
      fg_distribution_clear (&self->lengths);
      self->lengths = fg_distribution_of_calls (scope, &self->slowest_call);
    }

  g_autofree guint8 *matches = fg_scope_dup_matches (scope);
  if (matches != NULL)
    self->match_share = fg_call_tree_get_marked_share (fg_scope_get_tree (scope), matches, &self->n_matches);
  return self;
}

void
fg_results_free (FgResults *self)
{
  fg_distribution_clear (&self->lengths);
  fg_distribution_clear (&self->base_lengths);
  g_free (self->sentence);
  g_free (self->flame_base);
  fg_call_tree_unref (self->flame);
  g_object_unref (self->table);
  fg_scope_free (self->scope);
  g_free (self);
}

/* Returns: (transfer full): such as "600 frames", in the profile's own words. */
char *
fg_dup_frame_count (const FgFrameSet *frames, gsize count)
{
  gulong number = (gulong) count;

  if (frames->cost_kind == FG_COST_WORST_CYCLE || frames->cost_kind == FG_COST_NONE)
    return g_strdup_printf (ngettext ("%lu interval", "%lu intervals", number), number);
  return g_strdup_printf (ngettext ("%lu frame", "%lu frames", number), number);
}

/* Returns: (transfer full): the selection in one line: its range, its frames, and their mean and worst. */
char *
fg_results_dup_status (const FgResults *self)
{
  const FgScope *scope = self->scope;
  g_autofree char *range = fg_selection_dup_description (scope->selection, scope->frames);
  g_autofree char *count = fg_dup_frame_count (scope->frames, self->stats.n_frames);
  g_autofree char *length =
      fg_format_duration ((double) fg_selection_get_length_ns (scope->selection, scope->profile));
  g_autofree char *mean = fg_format_duration (self->stats.mean_ns);
  g_autofree char *worst = fg_format_duration (self->stats.max_ns);

  if (scope->profile->duration_ns == 0)
    return g_steal_pointer (&range);
  if (self->stats.n_frames == 1 && scope->selection->kind == FG_SELECTION_FRAMES)
    return g_strdup_printf ("%s · %s", range, isnan (self->stats.max_ns) ? length : worst);
  if (isnan (self->stats.max_ns))
    return g_strdup_printf ("%s · %s", range, length);
  /* Translators: such as "Frames 1–9 · 9 frames in 150 ms · mean 16.7 ms · worst 17.0 ms" */
  return g_strdup_printf (_ ("%s · %s in %s · mean %s · worst %s"), range, count, length, mean, worst);
}
