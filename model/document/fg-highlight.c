#include "fg-highlight.h"

#include "fg-occurrences.h"

/* @scope: (transfer full). Returns: (transfer full) */
FgHighlight *
fg_highlight_compute (FgScope *scope)
{
  FgHighlight *self = g_new0 (FgHighlight, 1);
  g_autofree guint8 *marks = fg_scope_dup_matches (scope);

  self->frames = fg_frame_set_ref (scope->frames);
  if (marks != NULL)
    self->label = g_strdup (scope->search);
  else if (scope->focus != FG_NONE)
    {
      marks = g_new0 (guint8, scope->profile->n_symbols);
      marks[scope->focus] = TRUE;
      self->label = g_strdup (scope->profile->symbols[scope->focus].name);
    }
  if (marks != NULL)
    self->times_ns = fg_measure_marked_by_frame (scope, marks);
  fg_scope_free (scope);
  return self;
}

void
fg_highlight_free (FgHighlight *self)
{
  fg_frame_set_unref (self->frames);
  g_free (self->times_ns);
  g_free (self->label);
  g_free (self);
}
