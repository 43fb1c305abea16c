/* Reads a pipe, or a file that is still being written, and lets its owner work while it waits. */
#pragma once

#include "fg-reader.h"

/* The owner's callback and settings. They must outlive the input. */
typedef struct
{
  gboolean waits_at_end; /* of a file; may be turned off at any time */
  /* Called before each read, and several times a second during a wait. It must not touch the reader. */
  void (*pulse) (gpointer data);
  gpointer data;
} FgLiveWatch;

typedef struct _FgLiveInput FgLiveInput;

FgLiveInput *fg_live_input_new (GInputStream *stream, GFile *file, const FgLiveWatch *watch,
                                GCancellable *cancellable);
void fg_live_input_free (FgLiveInput *self);
gssize fg_live_input_read (FgLiveInput *self, guint8 *out, gsize room, GError **error);
