#include "fg-job.h"

#include <glib/gi18n.h>

#include "fg-interrupt.h"
#include "fg-self-trace.h"

#define CHANGES_ALL (FG_CHANGE_PROFILE | FG_CHANGE_FRAMES)
/* Outdated results that are ready this soon are still shown, or no figure would move during a drag. */
#define GRACE_MS 100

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
  FgResults *earlier; /* (nullable) */
  guint64 max_bytes;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  fg_table_request_clear (&request->asked);
  fg_emphasis_clear (&request->emphasis);
  g_clear_pointer (&request->earlier, fg_results_free);
  g_free (request);
}

/* Cancels the run that is going on, if it is outdated. A growing profile does not count, or a slow run would
 * never end. */
void
fg_job_cancel (FgJob *self)
{
  g_clear_handle_id (&self->cancel_source, g_source_remove);
  if ((self->waiting_changes & ~(guint) FG_CHANGE_PROFILE) != 0)
    g_cancellable_cancel (self->cancellable);
}

static void
on_grace_over (gpointer data)
{
  ((FgJob *) data)->cancel_source = 0;
  fg_job_cancel (data);
}

void
fg_job_note_changes (FgJob *self, guint changes)
{
  self->waiting_changes |= changes & kinds[self->kind].outdated_by;
  if (self->kind != FG_JOB_RESULTS || self->cancellable == NULL || self->cancel_source != 0)
    return;

  gint64 run_ms = (g_get_monotonic_time () - self->started_us) / 1000;
  self->cancel_source = g_timeout_add_once ((guint) MAX (GRACE_MS - run_ms, 0), on_grace_over, self);
}

static void
compute_results (GTask *task, const Request *request)
{
  g_auto (FgInterrupt) interrupt = { 0 };

  fg_interrupt_begin (&interrupt, g_task_get_cancellable (task), request->max_bytes);

  g_autoptr (FgResults) results =
      fg_results_compute_after (request->earlier, request->table, &request->asked, &request->emphasis);
  if (g_task_return_error_if_cancelled (task))
    return;
  if (interrupt.is_over_limit)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                             _ ("These figures take more memory than the limit of %llu MiB. Select less, or "
                                "raise the limit with --max-memory"),
                             (unsigned long long) (interrupt.max_bytes >> 20));
  else
    g_task_return_pointer (task, g_steal_pointer (&results), kinds[FG_JOB_RESULTS].free_outcome);
}

static void
compute_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GDestroyNotify free_outcome = kinds[request->kind].free_outcome;
  FG_TIME_BLOCK (kinds[request->kind].name);

  if (request->kind == FG_JOB_OVERVIEW)
    g_task_return_pointer (task, fg_overview_compute (request->asked.scope), free_outcome);
  else if (request->kind == FG_JOB_RESULTS)
    compute_results (task, request);
  else
    g_task_return_pointer (task, fg_highlight_compute (request->asked.scope, &request->emphasis),
                           free_outcome);
}

/* Does nothing unless the job is outdated and not running. @callback gets the job as its data. */
void
fg_job_start (FgJob *self, FgDocument *document, guint epoch, GAsyncReadyCallback callback)
{
  if (self->cancellable != NULL || self->waiting_changes == 0)
    return;

  Request request = { self->kind,
                      fg_document_get_table_kind (document),
                      fg_document_dup_table_request (document),
                      fg_emphasis_copy (fg_document_get_emphasis (document)),
                      NULL,
                      self->max_bytes };
  if (self->kind == FG_JOB_RESULTS && self->outcome != NULL)
    request.earlier = fg_results_ref (self->outcome);
  self->cancellable = g_cancellable_new ();
  self->taken_changes |= self->waiting_changes;
  self->waiting_changes = 0;
  self->running_epoch = epoch;
  self->started_us = g_get_monotonic_time ();
  g_clear_pointer (&self->refusal, g_free);

  g_autoptr (GTask) task = g_task_new (document, self->cancellable, callback, self);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), free_request);
  g_task_run_in_thread (task, compute_in_thread);
}

/* Returns: the FgChange to announce; 0 if the run was cancelled. */
guint
fg_job_finish (FgJob *self, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;
  gpointer outcome = g_task_propagate_pointer (G_TASK (result), &error);

  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->cancel_source, g_source_remove);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return 0;
  if (error != NULL)
    {
      self->refusal = g_strdup (error->message);
      return FG_CHANGE_REFUSAL;
    }
  fg_job_clear (self);
  self->outcome = outcome;
  self->epoch = self->running_epoch;
  self->taken_changes = 0;
  return kinds[self->kind].announces;
}

/* Returns: the FgChanges since the outcome was asked for. */
guint
fg_job_get_lacking_changes (const FgJob *self)
{
  return self->waiting_changes | self->taken_changes;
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
  g_clear_pointer (&self->refusal, g_free);
  if (self->outcome != NULL)
    kinds[self->kind].free_outcome (g_steal_pointer (&self->outcome));
}
