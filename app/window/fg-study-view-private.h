/* What the source files of FgStudyView share. */
#pragma once

#include "fg-plain-table.h"
#include "fg-study-plot.h"
#include "fg-study-view.h"

struct _FgStudyView
{
  GtkBox parent_instance;

  GtkLabel *headline;
  GtkLabel *detail;
  GtkDropDown *baseline;
  GtkCheckButton *drops_run_numbers;
  GtkCheckButton *labels_by_folder;
  GtkEntry *range;
  GtkWidget *marks;
  GtkDropDown *first_mark;
  GtkDropDown *last_mark;
  GtkWidget *notice;
  GtkLabel *notice_label;
  GtkPaned *panes;
  GtkFlowBox *charts;
  GtkStack *pages;
  FgPlainTable *runs;
  FgPlainTable *groups;
  FgPlainTable *settings;
  GtkLabel *settings_label;
  GtkWidget *restore_button;
  FgStudyPlot *plots[FG_STUDY_N_CHARTS];

  FgSession *session;
  FgStudy *study;      /* the one in view */
  gboolean is_showing; /* the controls are being set from the study, and not by the user */
};

/* fg-study-actions.c */
const char *fg_study_chart_get_copy_action (FgStudyChart chart);
void fg_study_view_install_actions (GtkWidgetClass *klass);
void fg_study_view_open_run (FgStudyView *self, guint index);
void fg_study_view_make_baseline (FgStudyView *self, guint group);

/* fg-study-controls.c */
void fg_study_view_connect_controls (FgStudyView *self);
void fg_study_view_show_controls (FgStudyView *self);
