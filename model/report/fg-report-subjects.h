/* The report of a profile, a comparison or a study, but for its charts and its command. */
#pragma once

#include "fg-comparison.h"
#include "fg-report.h"
#include "fg-study.h"

FgReport *fg_report_new_for_profile (const FgScope *scope, const char *name);
FgReport *fg_report_new_for_comparison (const FgComparison *sides, GStrv base_names, GStrv new_names);
FgReport *fg_report_new_for_study (const FgStudy *study);

void fg_report_hide_folders_of_study (FgReport *self, const FgStudy *study);
