#include "fg-share-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"
#include "fg-export-actions.h"
#include "fg-report-charts.h"
#include "fg-report-subjects.h"
#include "fg-session-study.h"
#include "fg-shown-views.h"

/* What a report is made from, on a worker. It is reference-counted. */
typedef struct
{
  FgStudy *study;      /* (nullable) */
  FgShownViews *views; /* (nullable): unless it is a study */
  GStrv run_names[2];  /* (nullable): by FgSide, for a comparison */

  FgReportCommand *command; /* (nullable) */
  char *table_command;      /* (nullable): prints the table in view */
  GPtrArray *inputs;
} Subject;

static GStrv
dup_run_names (FgSession *session, const GPtrArray *runs)
{
  GStrv names = g_new0 (char *, runs->len + 1);

  for (guint i = 0; i < runs->len; i++)
    names[i] = fg_session_dup_run_name (session, g_ptr_array_index (runs, i));
  return names;
}

static Subject *
subject_new (FgActionHost *host)
{
  FgSession *session = fg_action_host_get_session (host);
  Subject *self = g_atomic_rc_box_new0 (Subject);

  self->inputs = fg_action_host_dup_open_files (host);
  if (fg_session_get_study (session) != NULL)
    {
      self->study = fg_study_ref (fg_session_get_study (session));
      self->command = fg_report_command_new_for_study (self->study);
      return self;
    }
  self->views = fg_shown_views_new (session);
  self->command = fg_session_dup_report_command (session);
  self->table_command = fg_session_dup_command_line (session);
  if (self->views->request.comparison.base != NULL)
    {
      self->run_names[FG_SIDE_BASE] = dup_run_names (session, self->views->request.comparison.base);
      self->run_names[FG_SIDE_NEW] = dup_run_names (session, self->views->request.comparison.next);
    }
  return self;
}

static void
clear_subject (gpointer data)
{
  Subject *self = data;

  g_clear_pointer (&self->study, fg_study_unref);
  g_clear_pointer (&self->views, fg_shown_views_free);
  g_strfreev (self->run_names[FG_SIDE_BASE]);
  g_strfreev (self->run_names[FG_SIDE_NEW]);
  g_clear_pointer (&self->command, fg_report_command_free);
  g_free (self->table_command);
  g_ptr_array_unref (self->inputs);
}

static void
release_subject (gpointer data)
{
  g_atomic_rc_box_release_full (data, clear_subject);
}

static FgReport *
make_report (const Subject *self)
{
  if (self->study != NULL)
    return fg_report_new_for_study (self->study);
  if (self->run_names[FG_SIDE_BASE] != NULL)
    return fg_report_new_for_comparison (&self->views->request.comparison, self->run_names[FG_SIDE_BASE],
                                         self->run_names[FG_SIDE_NEW]);
  return fg_report_new_for_profile (self->views->request.scope, self->views->source_name);
}

static gboolean
write_report (gpointer data, GFile *target, GError **error)
{
  const Subject *self = data;
  g_autofree char *basename = g_file_get_basename (target);
  g_autofree char *name = g_filename_display_name (basename);
  FgReportFormat format = FG_REPORT_HTML;

  if (!fg_report_choose_format (name, &format, error))
    return FALSE;

  g_autoptr (FgReport) report = make_report (self);
  fg_report_end_with_command (report, self->command, name);
  return (self->study != NULL ? fg_report_draw_study_charts (report, self->study, format, error)
                              : fg_report_draw_charts (report, &self->views->request, format, error))
         && fg_report_save (report, target, self->inputs, error);
}

static void
on_target_chosen (GtkWindow *window, GListModel *files, gpointer subject)
{
  g_autoptr (GFile) target = g_list_model_get_item (files, 0);

  fg_export_in_background (window, target, write_report, g_atomic_rc_box_acquire (subject), release_subject);
}

/* The parameter is the ending that is suggested: "html" or "md". */
static void
activate_share (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  const char *extension = g_str_equal (g_variant_get_string (parameter, NULL), "md") ? "md" : "html";
  Subject *self = subject_new (host);
  g_autofree char *name =
      self->study != NULL
          ? g_strconcat (fg_session_get_name (fg_action_host_get_session (host)), "-report.", extension, NULL)
          : fg_shown_views_suggest_name (self->views, "report", extension);

  fg_choose_files (host, FG_CHOOSE_FILE_TO_SAVE, _ ("Save a Report"), name, on_target_chosen, self,
                   release_subject);
}

static void
summarise_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Subject *self = data;
  g_autoptr (FgReport) report = make_report (self);

  if (self->study != NULL)
    fg_report_end_with_command (report, self->command, "report.html");
  else
    fg_report_set_command (report, self->table_command);
  g_task_return_pointer (task, fg_report_dup_text (report), g_free);
}

static void
on_summarised (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autofree char *text = g_task_propagate_pointer (G_TASK (result), NULL);

  if (gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    return;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), text);
  fg_action_host_toast (FG_ACTION_HOST (window), _ ("Summary copied"));
}

static void
activate_copy_summary (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  g_autoptr (GTask) task = g_task_new (host, NULL, on_summarised, NULL);

  g_task_set_task_data (task, subject_new (host), release_subject);
  g_task_run_in_thread (task, summarise_in_thread);
}

void
fg_share_actions_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "share", .parameter_type = "s", .activate = activate_share },
    { .name = "copy-summary", .activate = activate_copy_summary },
  };

  fg_action_binder_add_if (binder, entries, G_N_ELEMENTS (entries), FG_BIND_SESSION, "is-ready");
}
