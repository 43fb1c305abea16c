#include "fg-job.h"

#include "fg-self-trace.h"

#define CHANGES_ALL (FG_CHANGE_PROFILE | FG_CHANGE_FRAMES)

static const struct
{
  const char *name;
  guint outdated_by;
  FgChange announces;
  GDestroyNotify free_outcome;
} kinds[] = {
  [FG_JOB_OVERVIEW] = { "Overview", CHANGES_ALL, FG_CHANGE_OVERVIEW, (GDestroyNotify) fg_overview_free },
  [FG_JOB_RESULTS] = { "Results",
                       CHANGES_ALL | FG_CHANGE_SELECTION | FG_CHANGE_TRACKS | FG_CHANGE_TABLE
                           | FG_CHANGE_BASELINE | FG_CHANGE_SEARCH,
                       FG_CHANGE_RESULTS, (GDestroyNotify) fg_results_free },
  [FG_JOB_HIGHLIGHT] = { "Highlight", CHANGES_ALL | FG_CHANGE_TRACKS | FG_CHANGE_FOCUS | FG_CHANGE_SEARCH,
                         FG_CHANGE_HIGHLIGHT, (GDestroyNotify) fg_highlight_free },
};

typedef struct
{
  FgJobKind kind;
  const FgTableKind *table;
  FgTableRequest asked;
  FgEmphasis emphasis;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  fg_table_request_clear (&request->asked);
  fg_emphasis_clear (&request->emphasis);
  g_free (request);
}

void
fg_job_note_changes (FgJob *self, guint changes)
{
  self->is_stale |= (changes & kinds[self->kind].outdated_by) != 0;
}

static void
compute_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  gpointer outcome = NULL;
  FG_TIME_BLOCK (kinds[request->kind].name);

  if (request->kind == FG_JOB_OVERVIEW)
    outcome = fg_overview_compute (request->asked.scope);
  else if (request->kind == FG_JOB_RESULTS)
    outcome = fg_results_compute (request->table, &request->asked, &request->emphasis);
  else
    outcome = fg_highlight_compute (request->asked.scope, &request->emphasis);
  g_task_return_pointer (task, outcome, kinds[request->kind].free_outcome);
}

/* Does nothing unless the job is stale and not running. @callback gets the job as its data. */
void
fg_job_start (FgJob *self, FgDocument *document, guint epoch, GAsyncReadyCallback callback)
{
  if (self->is_running || !self->is_stale)
    return;

  g_autoptr (GTask) task = g_task_new (document, NULL, callback, self);
  Request request = { self->kind, fg_document_get_table_kind (document),
                      fg_document_dup_table_request (document),
                      fg_emphasis_copy (fg_document_get_emphasis (document)) };
  self->is_running = TRUE;
  self->is_stale = FALSE;
  self->running_epoch = epoch;
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), free_request);
  g_task_run_in_thread (task, compute_in_thread);
}

/* Returns: the change to announce. */
FgChange
fg_job_finish (FgJob *self, GAsyncResult *result)
{
  fg_job_clear (self);
  self->outcome = g_task_propagate_pointer (G_TASK (result), NULL);
  self->epoch = self->running_epoch;
  self->is_running = FALSE;
  return kinds[self->kind].announces;
}

/* Returns: (transfer none) (nullable): the outcome, unless the frames have been redefined since it was
 * started. */
gconstpointer
fg_job_get_outcome (const FgJob *self, guint epoch)
{
  return self->epoch == epoch ? self->outcome : NULL;
}

void
fg_job_clear (FgJob *self)
{
  if (self->outcome != NULL)
    kinds[self->kind].free_outcome (g_steal_pointer (&self->outcome));
}
