/* The steps of making a study. */
#pragma once

#include "fg-study.h"

const char *fg_study_run_match (const FgStudyRun *run, const char *text, char end);
gboolean fg_study_group_runs (FgStudy *self, GError **error);
void fg_study_choose_figures (FgStudy *self);
