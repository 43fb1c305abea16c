/* What a study shows, in sentences. */
#pragma once

#include "fg-answer.h"
#include "fg-study.h"

FgAnswer *fg_study_answer_new (const FgStudy *study);
char *fg_study_dup_extent (const FgStudy *study);
GPtrArray *fg_study_dup_warnings (const FgStudy *study);
char *fg_study_format_figure (double value, const char *unit);
char *fg_study_format_change (double change_pct);
