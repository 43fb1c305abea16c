/* A background computation that a document keeps up to date. Each job runs once at a time: while it runs,
 * newer requests only mark it stale, so a drag never queues up work. */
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
  gboolean is_running;
  gboolean is_stale;
  gpointer outcome; /* (nullable): the newest */
  guint epoch;      /* the document's frames_epoch when @outcome was asked for */
  guint running_epoch;
} FgJob;

void fg_job_note_changes (FgJob *self, guint changes);
void fg_job_start (FgJob *self, FgDocument *document, guint epoch, GAsyncReadyCallback callback);
FgChange fg_job_finish (FgJob *self, GAsyncResult *result);
gconstpointer fg_job_get_outcome (const FgJob *self, guint epoch);
void fg_job_clear (FgJob *self);
