/* Back and Forward through a document's selections. They are kept as text, which stays valid as a profile
 * grows. */
#include "fg-document-private.h"
#include "fg-selection-text.h"

#define MOST_STEPS 200

/* Call before the selection changes. */
void
fg_document_remember_selection (FgDocument *self)
{
  g_queue_push_tail (&self->earlier, fg_selection_dup_text (self->scope->selection));
  if (self->earlier.length > MOST_STEPS)
    g_free (g_queue_pop_head (&self->earlier));
  g_queue_clear_full (&self->later, g_free);
}

void
fg_document_forget_selections (FgDocument *self)
{
  g_queue_clear_full (&self->earlier, g_free);
  g_queue_clear_full (&self->later, g_free);
}

/* Restores the selection before this one for a @step of -1, and the one after it for 1.
 * Returns: whether there was one. */
gboolean
fg_document_step_history (FgDocument *self, int step)
{
  g_return_val_if_fail (FG_IS_DOCUMENT (self), FALSE);

  const FgScope *scope = self->scope;
  g_autofree char *text = g_queue_pop_tail (step < 0 ? &self->earlier : &self->later);
  FgSelection *selection =
      text != NULL ? fg_selection_parse (scope->profile, scope->frames, text, NULL) : NULL;

  if (selection == NULL)
    return FALSE;
  g_queue_push_tail (step < 0 ? &self->later : &self->earlier, fg_selection_dup_text (scope->selection));
  fg_document_adjust_selection (self, selection);
  fg_document_reveal_selection (self);
  return TRUE;
}
