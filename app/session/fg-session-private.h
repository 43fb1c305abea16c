/* What the source files of FgSession share. */
#pragma once

#include "fg-load-job.h"
#include "fg-session.h"

typedef struct _FgSessionStudy FgSessionStudy;

/* A source that has been read, apart from the session's own, whose runs are in the comparison. */
typedef struct
{
  char *name;
  char *file_name; /* (nullable): NULL if no command can read it as it was read */
  GFile *file;     /* (nullable) */
  GPtrArray *profiles;
  FgViewSpec *spec; /* its load options are those that @profiles were read with */
} FgLoadedFile;

/* Runs that the user chose together, on their way into one side of the comparison. */
typedef struct
{
  FgSide side;
  FgJoin join;
  guint n_added;
  FgLoadedFile
      *twin;         /* (nullable): a baseline that is on the new side too; it counts only if no other does */
  FgScope *twin_run; /* (nullable) */
  GPtrArray *left_out; /* (element-type utf8): a line for each file, with the reason */
} FgIntake;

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
  GPtrArray *captures;        /* (element-type FgLoadedFile) */
  GWeakRef offered_baseline;  /* FgSession */
  GPtrArray *saved_ranges;    /* (nullable) (element-type FgSavedRange) */

  FgSessionStudy *study; /* (nullable): in place of the profiles and the document */

  /* Work under way */
  FgLoadJob *load_job;   /* (nullable) */
  FgLoadJob *reload_job; /* (nullable) */
  gboolean compares_after_reload;
  GPtrArray *batches;    /* files to compare with; see fg-session-compare-files.c */
  GFileMonitor *monitor; /* (nullable) */
  guint progress_source;
};

void fg_session_set_state (FgSession *self, FgSessionState state);
void fg_session_emit_notice (FgSession *self, const FgNotice *notice);
void fg_session_emit_grown (FgSession *self);
void fg_session_add_inputs (FgSession *self, const GPtrArray *files);
void fg_session_read_saved_ranges (FgSession *self);

void fg_session_stop_reading (FgSession *self);
void fg_session_clear_source (FgSession *self);

/* fg-session-study.c */
gboolean fg_session_show_last_study (FgSession *self);
void fg_session_reload_study (FgSession *self);
double fg_session_study_get_progress (const FgSessionStudy *self);
void fg_session_study_stop (FgSessionStudy *self);
void fg_session_study_free (FgSessionStudy *self);

void fg_session_show_scope (FgSession *self, const FgScope *scope, const FgTableOptions *table);
void fg_session_adopt (FgSession *self, const FgLoadedFile *capture);
void fg_session_emit_comparison_changed (FgSession *self);
void fg_session_prune_captures (FgSession *self);
void fg_session_abandon_batch (gpointer data);

FgLoadedFile *fg_loaded_file_copy (const FgLoadedFile *self);
void fg_loaded_file_free (FgLoadedFile *self);
FgLoadedFile *fg_session_dup_capture (FgSession *self);

FgIntake fg_intake_begin (FgSide side, FgJoin join);
void fg_intake_leave_out (FgIntake *self, const char *name, const char *reason);
void fg_intake_add (FgIntake *self, FgSession *session, const FgLoadedFile *capture, const FgScope *run);
void fg_intake_finish (FgIntake *self, FgSession *session);
void fg_intake_clear (FgIntake *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgLoadedFile, fg_loaded_file_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgIntake, fg_intake_clear)
