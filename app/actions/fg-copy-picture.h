/* Copy Picture: puts a view on the clipboard, with its title, source and legend. */
#pragma once

#include "fg-action-binder.h"
#include "fg-paint-study.h"

void fg_copy_picture_install (FgActionBinder *binder);

/* The host's current session must have a study. */
void fg_copy_study_chart (FgActionHost *host, FgStudyChart chart);
void fg_copy_study_table (FgActionHost *host, FgTable *table, const char *title);
