/* What the source files of FgSession share. */
#pragma once

#include "fg-load-job.h"
#include "fg-session.h"

struct _FgSession
{
  GObject parent_instance;

  FgSessionState state;
  GError *error; /* (nullable): why the load failed */

  /* The source */
  char *name;      /* (nullable): for display */
  char *file_name; /* (nullable): as a command would name it */
  GFile *file;     /* (nullable): NULL for a pipe and for the demo */
  FgReadMode mode;
  FgViewSpec *spec;  /* (nullable): what was asked for, with the load options chosen for this session */
  GPtrArray *inputs; /* (element-type GFile): all that it has read, compared files included */

  /* What was read */
  GPtrArray *profiles;        /* (nullable) (element-type FgProfile) */
  FgViewSpec *spec_in_effect; /* (nullable): its load options are those that @profiles were read with */
  FgDocument *document;       /* (nullable) */
  GPtrArray *compared_files;  /* (element-type FgComparedFile) */
  GPtrArray *saved_ranges;    /* (nullable) (element-type FgSavedRange) */

  /* Work under way */
  FgLoadJob *load_job;   /* (nullable) */
  FgLoadJob *reload_job; /* (nullable) */
  gboolean compares_after_reload;
  GPtrArray *compare_jobs; /* (element-type FgLoadJob) */
  GFileMonitor *monitor;   /* (nullable) */
  guint progress_source;
};

/* The file that a compared profile came from. */
typedef struct
{
  GWeakRef profile;
  char *name;
} FgComparedFile;

void fg_session_set_state (FgSession *self, FgSessionState state);
void fg_session_emit_notice (FgSession *self, const FgNotice *notice);
void fg_session_emit_grown (FgSession *self);
void fg_session_add_inputs (FgSession *self, const GPtrArray *files);
void fg_session_read_saved_ranges (FgSession *self);
