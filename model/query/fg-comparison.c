#include "fg-comparison.h"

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
