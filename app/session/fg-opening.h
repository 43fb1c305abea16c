/* Something to open, and the loading of it on a worker thread. */
#pragma once

#include "fg-request.h"

#define FG_TYPE_OPENING (fg_opening_get_type ())
G_DECLARE_FINAL_TYPE (FgOpening, fg_opening, FG, OPENING, GObject)

/* The main thread owns the fields, except that while it loads the worker reads those before @profiles.
 * A pipe or a followed file emits "updated" each time @profiles has grown. */
struct _FgOpening
{
  GObject parent_instance;

  char *name;
  GFile *file;       /* (nullable) */
  GFile *piped_file; /* (nullable): another name for what standard input comes from */
  FgSource *source;
  FgRequest request;
  GCancellable *cancellable;
  gboolean follows;
  double tick_ns; /* remembered, as is the next */
  GFile *columns;

  GPtrArray *profiles; /* (nullable) (element-type FgProfile) */
  GPtrArray *compared; /* (element-type GFile): what was read to compare it with */
  GError *unmet;       /* (nullable): why the request's range or options were set aside */
  gboolean is_live;    /* more may come */

  /*< private >*/
  gpointer newest; /* atomic: profiles on their way to the main thread */
};

FgOpening *fg_opening_new_for_file (GFile *file, const FgRequest *request);
FgOpening *fg_opening_new_for_pipe (GInputStream *pipe, const FgRequest *request);
FgOpening *fg_opening_new_for_demo (const FgRequest *request);
void fg_opening_load_async (FgOpening *self, GAsyncReadyCallback callback, gpointer data);
FgScope *fg_opening_load_finish (FgOpening *self, GAsyncResult *result, GError **error);
FgScope *fg_opening_make_scope (FgOpening *self);
GPtrArray *fg_opening_dup_inputs (FgOpening *self);
