/* What a report says of a study. */
#include <glib/gi18n.h>

#include "fg-report-subjects.h"
#include "fg-report-table.h"
#include "fg-runs-table.h"
#include "fg-study-text.h"

#define EVERY_COLUMN G_MAXUINT
#define EVERY_ROW G_MAXUINT

static void
add_shared_settings (FgReport *report, const FgStudy *study)
{
  g_autoptr (FgTable) table = fg_study_make_shared_settings_table (study);

  fg_report_add_table (report, _ ("The same in every run"), table,
                       &(FgReportTableOptions){ .n_rows = FG_REPORT_MOST_ROWS, .is_minor = TRUE });
}

static void
add_run_warnings (FgReport *report, const FgStudy *study)
{
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();

  for (guint i = 0; i < study->runs->len; i++)
    g_ptr_array_add (scopes, fg_study_get_run (study, i)->scope);
  for (guint i = 0; i < study->runs->len; i++)
    fg_report_add_warnings (report, fg_study_get_run (study, i)->scope->profile,
                            fg_study_get_run (study, i)->name, scopes);
}

void
fg_report_hide_folders_of_study (FgReport *self, const FgStudy *study)
{
  for (guint i = 0; i < study->runs->len; i++)
    {
      fg_report_hide_folder_of (self, fg_study_get_run (study, i)->capture->file);
      fg_report_hide_folder_of (self, fg_study_get_run (study, i)->name);
    }
  for (guint i = 0; i < study->left_out->len; i++)
    fg_report_hide_folder_of (self, g_array_index (study->left_out, FgLeftOut, i).file);
}

/* Returns: (transfer full) */
FgReport *
fg_report_new_for_study (const FgStudy *study)
{
  FgReport *self = fg_report_new ();
  g_autoptr (FgAnswer) answer = fg_study_answer_new (study);
  g_autofree char *extent = fg_study_dup_extent (study);
  g_autoptr (GPtrArray) warnings = fg_study_dup_warnings (study);
  g_autoptr (FgTable) groups = fg_study_make_group_summary (study);
  g_autoptr (FgTable) runs = fg_study_make_run_summary (study);
  g_autoptr (FgTable) differences = fg_study_make_differences_table (study);
  FgReportTableOptions whole = { .n_columns = EVERY_COLUMN, .n_rows = EVERY_ROW };

  fg_report_hide_folders_of_study (self, study);
  fg_report_set_heading (self, _ ("Study"), extent);
  fg_report_set_answer (self, answer);
  if (study->baseline != NULL && study->groups->len > 1)
    fg_report_add_fact (self, _ ("Baseline"), study->baseline->label);
  for (guint i = 0; i < warnings->len; i++)
    fg_report_add_doubt (self, g_ptr_array_index (warnings, i));
  add_run_warnings (self, study);
  fg_report_add_table (self, _ ("Groups"), groups, &whole);
  fg_report_add_table (self, _ ("What differs between the runs"), differences, &whole);
  whole.is_minor = TRUE;
  if (study->runs->len > study->groups->len)
    fg_report_add_table (self, _ ("Runs"), runs, &whole);
  add_shared_settings (self, study);
  return self;
}
