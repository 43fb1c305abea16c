/* What the source files of FgSession share. */
#pragma once

#include "fg-load-job.h"
#include "fg-session.h"

typedef struct _FgSessionStudy FgSessionStudy;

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

  FgSessionStudy *study; /* (nullable): in place of the profiles and the document */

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

void fg_session_clear_source (FgSession *self);

/* fg-session-study.c */
gboolean fg_session_show_last_study (FgSession *self);
void fg_session_reload_study (FgSession *self);
double fg_session_study_get_progress (const FgSessionStudy *self);
void fg_session_study_stop (FgSessionStudy *self);
void fg_session_study_free (FgSessionStudy *self);
