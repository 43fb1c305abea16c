/* A study: many runs, each with a label that says what was being tried. */
#pragma once

#include "fg-scope.h"

typedef struct
{
  gboolean is_grouped;       /* a row for each label, and not for each run */
  gboolean drops_run_number; /* "vbs off 2" is labelled "vbs off" */
  const char *baseline;      /* (nullable): the label that changes are measured from */
} FgStudyOptions;

FgTable *fg_runs_make_table (const GPtrArray *scopes, const GPtrArray *files, const FgStudyOptions *options,
                             GError **error);
