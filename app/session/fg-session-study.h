/* A session that shows a study in place of a document. Each change is worked out on a worker, and then the
 * session notifies "study". A change that fails gives a notice, and leaves the study as it was. */
#pragma once

#include "fg-session.h"
#include "fg-study.h"

void fg_session_open_study (FgSession *self, GListModel *files, const FgViewSpec *spec);
const FgStudy *fg_session_get_study (FgSession *self);

/* These do nothing unless the session has a study. @runs: (element-type FgStudyRun): of that study */
void fg_session_add_to_study (FgSession *self, GListModel *files);
void fg_session_label_runs (FgSession *self, const GPtrArray *runs, const char *label);
void fg_session_exclude_runs (FgSession *self, const GPtrArray *runs);
void fg_session_restore_runs (FgSession *self);
void fg_session_set_study_baseline (FgSession *self, const char *label);
void fg_session_set_drops_run_numbers (FgSession *self, gboolean drops);
void fg_session_set_labels_by_folder (FgSession *self, gboolean by_folder);
void fg_session_set_study_range (FgSession *self, FgRangeKind kind, const char *range,
                                 const char *end_marker);
