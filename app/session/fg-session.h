/* What one tab has open: it loads, follows and reloads a source, and holds the document that shows it. It
 * belongs to the main thread, and needs no display.
 *
 * Its properties are read-only:
 *   state (FgSessionState)
 *   name (string)          the source's name, escaped for display; NULL while the session is empty
 *   document (FgDocument)  NULL unless it is ready; a reload or another run replaces it
 *   run (uint)             which of the source's profiles the document shows, from 1
 *   is-live (boolean)      more may arrive from a pipe or a followed file
 *   can-reload (boolean)   the document comes from a file, or there is a study
 *   is-ready (boolean)     it shows a document or a study
 *   progress (double)      notified at intervals while it loads; less than 0 if the size is not known
 *   study (pointer)        the FgStudy, or NULL
 * Its signals:
 *   "grown"                     a live source has more data, and perhaps more runs
 *   "comparison-changed"        files to compare are being read or have been, or a baseline is on offer
 *   "notice" (const FgNotice *) the user should be told something */
#pragma once

#include "fg-document.h"
#include "fg-load-option.h"
#include "fg-report-command.h"
#include "fg-saved-ranges.h"
#include "fg-view-spec.h"

typedef enum
{
  FG_SESSION_EMPTY,
  FG_SESSION_LOADING,
  FG_SESSION_FAILED,
  FG_SESSION_READY,
  FG_SESSION_STUDY, /* it has a study and no document; see fg-session-study.h */
} FgSessionState;

typedef enum
{
  FG_NOTICE_WARNING,
  FG_NOTICE_SETTING_IGNORED, /* the remembered value of @option could not be used */
  FG_NOTICE_INPUT_ENDED,
  FG_NOTICE_FILE_CHANGED,
  FG_NOTICE_RELOAD_FAILED,
  FG_NOTICE_DONE,   /* confirms a command that changed nothing in view */
  FG_NOTICE_FAILED, /* a command failed, which @heading names */
} FgNoticeKind;

/* Its text is translated, and not escaped. */
typedef struct
{
  FgNoticeKind kind;
  const char *text;
  const char *heading;        /* (nullable) */
  const FgLoadOption *option; /* (nullable) */
} FgNotice;

/* What becomes of the runs that a side of the comparison has, when more are chosen for it. */
typedef enum
{
  FG_JOIN_REPLACE, /* they stay until the first of the others has been read */
  FG_JOIN_ADD,
} FgJoin;

#define FG_TYPE_SESSION_STATE (fg_session_state_get_type ())
GType fg_session_state_get_type (void);

#define FG_TYPE_SESSION (fg_session_get_type ())
G_DECLARE_FINAL_TYPE (FgSession, fg_session, FG, SESSION, GObject)

FgSession *fg_session_new (void);
FgSessionState fg_session_get_state (FgSession *self);
const char *fg_session_get_name (FgSession *self);
GFile *fg_session_get_file (FgSession *self);
gboolean fg_session_was_given (FgSession *self, const FgLoadOption *option);
const GError *fg_session_get_error (FgSession *self);
FgDocument *fg_session_get_document (FgSession *self);
const GPtrArray *fg_session_get_runs (FgSession *self);
guint fg_session_get_run (FgSession *self);
double fg_session_get_progress (FgSession *self);
gboolean fg_session_is_live (FgSession *self);
gboolean fg_session_is_stream (FgSession *self);
gboolean fg_session_can_reload (FgSession *self);
const GPtrArray *fg_session_get_inputs (FgSession *self);
void fg_session_stop (FgSession *self);

/* fg-session-load.c */
void fg_session_open_file (FgSession *self, GFile *file, const FgViewSpec *spec);
void fg_session_follow_file (FgSession *self, GFile *file, const FgViewSpec *spec);
void fg_session_open_pipe (FgSession *self, GInputStream *pipe, const FgViewSpec *spec);
void fg_session_open_demo (FgSession *self, const char *id, const FgViewSpec *spec);
void fg_session_cancel (FgSession *self);
void fg_session_reload (FgSession *self);
void fg_session_compare_with_previous (FgSession *self);
void fg_session_show_run (FgSession *self, guint run);
gboolean fg_session_set_load_option (FgSession *self, const FgLoadOption *option, const char *value,
                                     GError **error);

/* fg-session-compare.c */
void fg_session_swap_sides (FgSession *self);
void fg_session_offer_baseline (FgSession *self, FgSession *other);
FgSession *fg_session_dup_offered_baseline (FgSession *self);
char *fg_session_dup_run_name (FgSession *self, const FgScope *run);
char *fg_session_dup_side_title (FgSession *self, FgSide side);
char *fg_session_dup_comparison_doubt (FgSession *self);
char *fg_session_dup_command_line (FgSession *self);
FgReportCommand *fg_session_dup_report_command (FgSession *self);

/* fg-session-compare-files.c */
void fg_session_compare_with_files (FgSession *self, FgSide side, FgJoin join, GListModel *files);
gboolean fg_session_is_reading_runs (FgSession *self);
void fg_session_stop_comparing (FgSession *self);

/* fg-session-intake.c */
void fg_session_compare_with_session (FgSession *self, FgSide side, FgJoin join, FgSession *other);

/* fg-session-ranges.c */
const GPtrArray *fg_session_get_saved_ranges (FgSession *self);
const FgSavedRange *fg_session_find_saved_range (FgSession *self, const char *name);
void fg_session_save_range (FgSession *self, const char *name);
void fg_session_forget_range (FgSession *self, const char *name);
