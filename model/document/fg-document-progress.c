/* Whether what a document's workers have computed is still true. */
#include "fg-document-private.h"

/* Figures of a growing profile are always a moment old, which is not counted. */
static guint
get_lacking_changes (FgDocument *self, FgJobKind kind)
{
  return fg_job_get_lacking_changes (&self->jobs[kind]) & ~(guint) FG_CHANGE_PROFILE;
}

/* Returns: whether @part is of an earlier selection, table or comparison, or is yet to come. */
gboolean
fg_document_is_stale (FgDocument *self, FgStalePart part)
{
  const FgResults *results = fg_document_get_results (self);
  guint changes = get_lacking_changes (self, FG_JOB_RESULTS);
  gboolean has_other_scope = results == NULL || (changes != 0 && results->request.scope != self->scope);

  switch (part)
    {
    case FG_STALE_TABLE:
      return (changes & ~(guint) FG_CHANGE_SEARCH) != 0;
    case FG_STALE_ANSWER:
      return has_other_scope || (changes & FG_CHANGE_BASELINE) != 0;
    case FG_STALE_SEARCH:
      return has_other_scope || (changes & FG_CHANGE_SEARCH) != 0;
    default:
      return get_lacking_changes (self, FG_JOB_OVERVIEW) != 0;
    }
}

/* Returns: whether anything that is stale is on its way. */
gboolean
fg_document_is_working (FgDocument *self)
{
  return (get_lacking_changes (self, FG_JOB_RESULTS) != 0 && fg_document_get_refusal (self) == NULL)
         || fg_document_is_stale (self, FG_STALE_OVERVIEW);
}

/* Returns: (transfer none) (nullable): why the results will stay stale until the next change. */
const char *
fg_document_get_refusal (FgDocument *self)
{
  return self->jobs[FG_JOB_RESULTS].refusal;
}

/* @max_bytes: that working out one selection may take; 0 for half of what the process can still have */
void
fg_document_set_memory_limit (FgDocument *self, guint64 max_bytes)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  if (self->jobs[FG_JOB_RESULTS].max_bytes == max_bytes)
    return;
  self->jobs[FG_JOB_RESULTS].max_bytes = max_bytes;
  fg_document_recompute (self, FG_CHANGE_TABLE);
  fg_job_cancel (&self->jobs[FG_JOB_RESULTS]);
}

/* Cancels the jobs for good. A running one keeps the document alive, so dropping it is not enough. */
void
fg_document_stop (FgDocument *self)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  self->is_stopped = TRUE;
  for (gsize i = 0; i < FG_N_JOBS; i++)
    g_cancellable_cancel (self->jobs[i].cancellable);
}
