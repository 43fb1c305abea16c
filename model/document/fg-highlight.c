#include "fg-highlight.h"

#include "fg-occurrences.h"

/* Returns: (transfer full) */
FgEmphasis
fg_emphasis_copy (const FgEmphasis *self)
{
  return (FgEmphasis){ self->focus, g_strdup (self->search),
                       self->matches != NULL ? g_bytes_ref (self->matches) : NULL };
}

/* Ends the search. The focus stays. */
void
fg_emphasis_clear (FgEmphasis *self)
{
  g_clear_pointer (&self->search, g_free);
  g_clear_pointer (&self->matches, g_bytes_unref);
}

/* Returns: (transfer none) (array) (nullable): for each symbol, whether the search finds it. */
const guint8 *
fg_emphasis_get_matches (const FgEmphasis *self)
{
  return self->matches != NULL ? g_bytes_get_data (self->matches, NULL) : NULL;
}

/* Returns: (transfer full) */
FgHighlight *
fg_highlight_compute (const FgScope *scope, const FgEmphasis *emphasis)
{
  FgHighlight *self = g_new0 (FgHighlight, 1);

  self->frames = fg_frame_set_ref (scope->frames);
  if (emphasis->matches != NULL)
    {
      self->label = g_strdup (emphasis->search);
      self->times_ns = fg_measure_marked_by_frame (scope, fg_emphasis_get_matches (emphasis));
    }
  else if (emphasis->focus != FG_NONE)
    {
      g_autofree guint8 *marks = g_new0 (guint8, scope->profile->n_symbols);

      marks[emphasis->focus] = TRUE;
      self->label = g_strdup (scope->profile->symbols[emphasis->focus].name);
      self->times_ns = fg_measure_marked_by_frame (scope, marks);
    }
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
