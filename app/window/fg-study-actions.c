/* The study view's study.* actions. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-copy-picture.h"
#include "fg-dialogs.h"
#include "fg-format.h"
#include "fg-study-export.h"
#include "fg-study-text.h"
#include "fg-study-view-private.h"
#include "fg-table-writer.h"
#include "fg-window.h"

#define QUESTION_KEY "fg-study-label-question"

static GtkWindow *
get_window (FgStudyView *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

static FgPlainTable *
get_table_in_view (FgStudyView *self)
{
  GtkWidget *page = gtk_stack_get_visible_child (self->pages);

  return FG_IS_PLAIN_TABLE (page) ? FG_PLAIN_TABLE (page) : self->settings;
}

/* Returns: (transfer container) (element-type FgStudyRun): the chosen runs, or those of the chosen groups. */
static GPtrArray *
dup_chosen_runs (FgStudyView *self)
{
  FgPlainTable *table = get_table_in_view (self);
  g_autoptr (GArray) rows = fg_plain_table_dup_chosen_rows (table);
  GPtrArray *runs = g_ptr_array_new ();

  for (guint i = 0; i < rows->len; i++)
    if (table == self->runs)
      g_ptr_array_add (runs, (gpointer) fg_study_get_run (self->study, g_array_index (rows, guint, i)));
    else if (table == self->groups)
      g_ptr_array_extend (runs, fg_study_get_group (self->study, g_array_index (rows, guint, i))->runs, NULL,
                          NULL);
  return runs;
}

/* The run opens in a tab of its own, with the study's range selected. */
void
fg_study_view_open_run (FgStudyView *self, guint index)
{
  const FgStudyRun *run = fg_study_get_run (self->study, index);
  g_autoptr (FgViewSpec) spec = fg_view_spec_copy (self->study->spec);

  spec->run = run->profile > 0 ? run->profile + 1 : 0;
  if (run->capture->location != NULL)
    fg_session_open_file (fg_window_get_free_session (FG_WINDOW (get_window (self))), run->capture->location,
                          spec);
}

void
fg_study_view_make_baseline (FgStudyView *self, guint group)
{
  if (group < self->study->groups->len)
    fg_session_set_study_baseline (self->session, fg_study_get_group (self->study, group)->label);
}

/* It holds its study, as the session may have another by the time of the answer. */
typedef struct
{
  FgSession *session;
  FgStudy *study;
  GPtrArray *runs;
} LabelQuestion;

static void
free_label_question (gpointer data)
{
  LabelQuestion *question = data;

  g_object_unref (question->session);
  fg_study_unref (question->study);
  g_ptr_array_unref (question->runs);
  g_free (question);
}

static void
on_label_answered (GtkWindow *window, const char *label, gconstpointer data)
{
  const LabelQuestion *question = g_object_get_data (G_OBJECT (window), QUESTION_KEY);

  if (question != NULL)
    fg_session_label_runs (question->session, question->runs, label);
  g_object_set_data (G_OBJECT (window), QUESTION_KEY, NULL);
}

static void
activate_label (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgStudyView *self = FG_STUDY_VIEW (widget);
  g_autoptr (GPtrArray) runs = dup_chosen_runs (self);

  if (runs->len == 0)
    return;

  const FgStudyRun *first = g_ptr_array_index (runs, 0);
  g_autofree char *heading =
      g_strdup_printf (ngettext ("Label %u Run", "Label %u Runs", runs->len), runs->len);
  LabelQuestion question = { g_object_ref (self->session), fg_study_ref (self->study),
                             g_ptr_array_ref (runs) };

  g_object_set_data_full (G_OBJECT (get_window (self)), QUESTION_KEY, g_memdup2 (&question, sizeof question),
                          free_label_question);
  fg_ask_text_suggesting (
      get_window (self), heading,
      _ ("Runs with the same label make a group. An empty label restores the capture’s own."), _ ("_Label"),
      fg_study_get_group (self->study, first->group)->label, on_label_answered, NULL);
}

static void
activate_set_baseline (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) runs = dup_chosen_runs (FG_STUDY_VIEW (widget));

  if (runs->len > 0)
    fg_study_view_make_baseline (FG_STUDY_VIEW (widget), ((FgStudyRun *) g_ptr_array_index (runs, 0))->group);
}

static void
activate_leave_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) runs = dup_chosen_runs (FG_STUDY_VIEW (widget));

  fg_session_exclude_runs (FG_STUDY_VIEW (widget)->session, runs);
}

static void
activate_restore (GtkWidget *widget, const char *action, GVariant *parameter)
{
  fg_session_restore_runs (FG_STUDY_VIEW (widget)->session);
}

static void
on_captures_chosen (GtkWindow *window, GListModel *files, gpointer session)
{
  fg_session_add_to_study (session, files);
}

static void
activate_add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgStudyView *self = FG_STUDY_VIEW (widget);

  fg_choose_files (
      get_window (self), g_str_equal (action, "study.add-folder") ? FG_CHOOSE_FOLDER : FG_CHOOSE_FILES,
      _ ("Add to the Study"), NULL, on_captures_chosen, g_object_ref (self->session), g_object_unref);
}

static void
activate_show_warnings (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgStudyView *self = FG_STUDY_VIEW (widget);
  g_autoptr (GPtrArray) warnings = fg_study_dup_warnings (self->study);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < warnings->len; i++)
    {
      g_autofree char *line = fg_escape_controls (g_ptr_array_index (warnings, i));

      g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", line);
    }
  fg_show_text (get_window (self), _ ("Warnings"), text->str);
}

static void
activate_page (GtkWidget *widget, const char *action, GVariant *name)
{
  FgStudyView *self = FG_STUDY_VIEW (widget);

  gtk_stack_set_visible_child_name (self->pages, g_variant_get_string (name, NULL));
  gtk_widget_grab_focus (GTK_WIDGET (get_table_in_view (self)));
}

static void
activate_type_range (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgStudyView *self = FG_STUDY_VIEW (widget);

  gtk_widget_grab_focus (gtk_widget_get_visible (self->marks) ? GTK_WIDGET (self->first_mark)
                                                              : GTK_WIDGET (self->range));
}

static void
activate_copy_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgPlainTable *table = get_table_in_view (FG_STUDY_VIEW (widget));
  g_autoptr (GArray) rows = fg_plain_table_dup_chosen_rows (table);
  g_autofree char *text = fg_table_dup_pasteable (fg_plain_table_get_table (table), rows);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
activate_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgStudyView *self = FG_STUDY_VIEW (widget);

  fg_export_study_tables (FG_ACTION_HOST (get_window (self)), g_str_equal (action, "study.export-spreadsheet")
                                                                  ? FG_STYLE_SPREADSHEET
                                                                  : FG_STYLE_CSV);
}

static void
activate_copy_table_picture (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgStudyView *self = FG_STUDY_VIEW (widget);
  FgPlainTable *table = get_table_in_view (self);
  const char *title = table == self->groups ? _ ("Groups") : _ ("Hardware and settings");

  fg_copy_study_table (FG_ACTION_HOST (get_window (self)), fg_plain_table_get_table (table),
                       table == self->runs ? _ ("Runs") : title);
}

static const char *const copy_actions[] = { [FG_STUDY_CHART_FIGURES] = "study.copy-figures",
                                            [FG_STUDY_CHART_PERCENTILES] = "study.copy-percentiles",
                                            [FG_STUDY_CHART_STEPS] = "study.copy-steps" };

/* Returns: (transfer none): the name of the action that copies @chart. */
const char *
fg_study_chart_get_copy_action (FgStudyChart chart)
{
  return copy_actions[chart];
}

static void
activate_copy_chart (GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (FgStudyChart chart = 0; chart < FG_STUDY_N_CHARTS; chart++)
    if (g_str_equal (action, copy_actions[chart]))
      fg_copy_study_chart (FG_ACTION_HOST (get_window (FG_STUDY_VIEW (widget))), chart);
}

/* Copies the chart that has the focus, or else the table. */
static void
activate_copy_picture (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgStudyView *self = FG_STUDY_VIEW (widget);
  const char *chosen = "study.copy-table-picture";

  for (FgStudyChart chart = 0; chart < FG_STUDY_N_CHARTS; chart++)
    if (gtk_widget_is_focus (gtk_widget_get_parent (GTK_WIDGET (self->plots[chart]))))
      chosen = copy_actions[chart];
  gtk_widget_activate_action (widget, chosen, NULL);
}

static void
activate_copy_command (GtkWidget *widget, const char *action, GVariant *parameter)
{
  fg_copy_study_command (FG_ACTION_HOST (get_window (FG_STUDY_VIEW (widget))));
}

void
fg_study_view_install_actions (GtkWidgetClass *klass)
{
  static const struct
  {
    const char *name;
    GtkWidgetActionActivateFunc activate;
  } actions[] = {
    { "study.label", activate_label },
    { "study.set-baseline", activate_set_baseline },
    { "study.leave-out", activate_leave_out },
    { "study.restore", activate_restore },
    { "study.add-files", activate_add },
    { "study.add-folder", activate_add },
    { "study.show-warnings", activate_show_warnings },
    { "study.type-range", activate_type_range },
    { "study.copy-rows", activate_copy_rows },
    { "study.export", activate_export },
    { "study.export-spreadsheet", activate_export },
    { "study.copy-picture", activate_copy_picture },
    { "study.copy-table-picture", activate_copy_table_picture },
    { "study.copy-command", activate_copy_command },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (klass, actions[i].name, NULL, actions[i].activate);
  for (FgStudyChart chart = 0; chart < FG_STUDY_N_CHARTS; chart++)
    gtk_widget_class_install_action (klass, copy_actions[chart], NULL, activate_copy_chart);
  gtk_widget_class_install_action (klass, "study.page", "s", activate_page);
}
