/* Lays out a session's study: its answer, its controls, its charts and its tables. */
#pragma once

#include <adwaita.h>

#include "fg-session-study.h"

#define FG_TYPE_STUDY_VIEW (fg_study_view_get_type ())
G_DECLARE_FINAL_TYPE (FgStudyView, fg_study_view, FG, STUDY_VIEW, GtkBox)

GtkWidget *fg_study_view_new (FgSession *session);
