/* A background computation that a document keeps up to date. Each job runs once at a time: while it runs,
 * newer requests are only noted, so a drag never queues up work. Results that are outdated are cancelled. */
#pragma once

#include <gio/gio.h>

#include "fg-document.h"

typedef enum
{
  FG_JOB_OVERVIEW,
  FG_JOB_RESULTS,
  FG_JOB_HIGHLIGHT,
  FG_N_JOBS,
} FgJobKind;

typedef struct
{
  FgJobKind kind;
  gpointer outcome;  /* (nullable): the newest */
  guint epoch;       /* the document's frames_epoch when @outcome was asked for */
  guint64 max_bytes; /* that a run may take; 0 for the default */
  char *refusal;     /* (nullable): why the last run gave no outcome */

  /* The FgChanges that @outcome lacks */
  guint waiting_changes; /* for the next run */
  guint taken_changes;   /* by the run that is going on, or was refused */

  GCancellable *cancellable; /* (nullable): of the run that is going on */
  guint running_epoch;
  gint64 started_us;
  guint cancel_source;
} FgJob;

void fg_job_note_changes (FgJob *self, guint changes);
void fg_job_cancel (FgJob *self);
void fg_job_start (FgJob *self, FgDocument *document, guint epoch, GAsyncReadyCallback callback);
guint fg_job_finish (FgJob *self, GAsyncResult *result);
gconstpointer fg_job_get_outcome (const FgJob *self, guint epoch);
guint fg_job_get_lacking_changes (const FgJob *self);
void fg_job_clear (FgJob *self);
