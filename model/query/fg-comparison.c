#include "fg-comparison.h"

#include "fg-same-recording.h"
#include "fg-view-spec.h"

/* Returns: (transfer full) */
FgComparison
fg_comparison_copy (const FgComparison *self)
{
  return (FgComparison){ self->base != NULL ? g_ptr_array_ref (self->base) : NULL,
                         self->next != NULL ? g_ptr_array_ref (self->next) : NULL };
}

void
fg_comparison_clear (FgComparison *self)
{
  g_clear_pointer (&self->base, g_ptr_array_unref);
  g_clear_pointer (&self->next, g_ptr_array_unref);
}

/* Replaces one side with a longer copy, since other threads may be reading it. */
void
fg_comparison_add (FgComparison *self, FgSide side, const FgScope *scope)
{
  GPtrArray **runs = side == FG_SIDE_BASE ? &self->base : &self->next;
  g_autoptr (GPtrArray) old = *runs;

  *runs = g_ptr_array_new_with_free_func ((GDestroyNotify) fg_scope_unref);
  for (guint i = 0; old != NULL && i < old->len; i++)
    g_ptr_array_add (*runs, fg_scope_ref (g_ptr_array_index (old, i)));
  g_ptr_array_add (*runs, fg_scope_ref (scope));
}

/* Returns: whether both are the same range of one recording, under whatever names it was read. */
gboolean
fg_scope_is_same_run (const FgScope *self, const FgScope *other)
{
  return fg_selection_equal (self->selection, other->selection)
         && (self->profile == other->profile
             || fg_profiles_are_one_recording (self->profile, other->profile));
}

/* @runs: (nullable) */
static gboolean
has_run (const GPtrArray *runs, const FgScope *run)
{
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    if (fg_scope_is_same_run (g_ptr_array_index (runs, i), run))
      return TRUE;
  return FALSE;
}

static gboolean
has_all_runs (const GPtrArray *runs, const GPtrArray *wanted)
{
  for (guint i = 0; i < wanted->len; i++)
    if (!has_run (runs, g_ptr_array_index (wanted, i)))
      return FALSE;
  return TRUE;
}

/* A run counts once on its side. One that is on both sides leaves the base, or the new side if the base has
 * no other. Sides with the very same runs stay, and show no change.
 * Returns: (transfer full): a comparison that shares its scopes with @self, which has both sides. */
FgComparison
fg_comparison_without_repeats (const FgComparison *self)
{
  FgComparison result = { 0 };
  gboolean base_has_own = !has_all_runs (self->next, self->base);
  gboolean new_gives_way = !base_has_own && !has_all_runs (self->base, self->next);

  for (guint i = 0; i < self->base->len; i++)
    {
      const FgScope *run = g_ptr_array_index (self->base, i);

      if (!has_run (result.base, run) && !(base_has_own && has_run (self->next, run)))
        fg_comparison_add (&result, FG_SIDE_BASE, run);
    }
  for (guint i = 0; i < self->next->len; i++)
    {
      const FgScope *run = g_ptr_array_index (self->next, i);

      if (!has_run (result.next, run) && !(new_gives_way && has_run (self->base, run)))
        fg_comparison_add (&result, FG_SIDE_NEW, run);
    }
  return result;
}

static void
add_counted_alike (FgComparison *self, FgSide side, const GPtrArray *runs, const FgViewSpec *spec)
{
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    {
      g_autoptr (FgScope) run = fg_view_spec_apply_counting (spec, g_ptr_array_index (runs, i));

      fg_comparison_add (self, side, run);
    }
}

/* Returns: (transfer full): @others with @scope as the first new run; no comparison if they have no baseline.
 * Every run takes the budget, tracks and hidden names of @scope, or the figures would not be comparable. */
FgComparison
fg_comparison_around (const FgComparison *others, const FgScope *scope)
{
  FgComparison self = { 0 };

  if (others->base == NULL)
    return self;

  g_autoptr (FgViewSpec) spec = fg_view_spec_new ();
  fg_view_spec_describe (spec, scope, NULL);
  add_counted_alike (&self, FG_SIDE_BASE, others->base, spec);
  fg_comparison_add (&self, FG_SIDE_NEW, scope);
  add_counted_alike (&self, FG_SIDE_NEW, others->next, spec);
  return self;
}
