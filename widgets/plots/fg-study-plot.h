/* One chart of a study. It asks for the height that the study's groups need. */
#pragma once

#include <gtk/gtk.h>

#include "fg-paint-study.h"

#define FG_TYPE_STUDY_PLOT (fg_study_plot_get_type ())
G_DECLARE_FINAL_TYPE (FgStudyPlot, fg_study_plot, FG, STUDY_PLOT, GtkWidget)

GtkWidget *fg_study_plot_new (FgStudyChart chart);
void fg_study_plot_set_study (FgStudyPlot *self, const FgStudy *study);
