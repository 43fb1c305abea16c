/* The labels that the user has given to runs. They are kept in the settings under each run's fingerprint, so
 * they follow a file that is moved, and a new capture at the same path has none. */
#pragma once

#include "fg-study.h"

/* For the main thread. */
GStrv fg_run_labels_dup (void);
void fg_run_labels_remember (const GPtrArray *runs, const char *label);

GStrv fg_run_labels_match (GStrv remembered, const FgCaptures *captures);
char *fg_capture_dup_run_name (const FgCapture *capture, guint profile);
