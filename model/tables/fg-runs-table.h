/* The tables of a study. */
#pragma once

#include "fg-study.h"

typedef enum
{
  FG_STUDY_BY_RUN,
  FG_STUDY_BY_GROUP,
  FG_STUDY_BY_STEP_BIN,
  FG_STUDY_BY_SETTING,
  FG_STUDY_N_TABLES,
} FgStudyTable;

FgTable *fg_study_make_table (const FgStudy *study, FgStudyTable which);
const char *fg_study_table_get_id (FgStudyTable which);

/* Short tables, for people. */
FgTable *fg_study_make_run_summary (const FgStudy *study);
FgTable *fg_study_make_run_overview (const FgStudy *study);
FgTable *fg_study_make_group_summary (const FgStudy *study);

/* Defined in fg-runs-settings.c */
FgTable *fg_study_make_differences_table (const FgStudy *study);
FgTable *fg_study_make_shared_settings_table (const FgStudy *study);
