#include "fg-study-export.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-dialogs.h"
#include "fg-export-actions.h"
#include "fg-file-write.h"
#include "fg-runs-table.h"
#include "fg-session-study.h"
#include "fg-study-load.h"
#include "fg-view-command.h"

#define N_FILES (FG_STUDY_BY_STEP_BIN + 1)

/* It is reference-counted. */
typedef struct
{
  GtkWindow *window;
  FgStudy *study;
  FgTableStyle style;
  GPtrArray *inputs;
  GFile *targets[N_FILES]; /* by FgStudyTable */
} Export;

static void
clear_export (gpointer data)
{
  Export *self = data;

  g_object_unref (self->window);
  fg_study_unref (self->study);
  g_ptr_array_unref (self->inputs);
  for (gsize i = 0; i < N_FILES; i++)
    g_clear_object (&self->targets[i]);
}

static void
release_export (gpointer data)
{
  g_atomic_rc_box_release_full (data, clear_export);
}

/* An FgExportFunc. */
static gboolean
write_tables (gpointer data, GFile *first_target, GError **error)
{
  const Export *self = data;
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) no_warnings = g_ptr_array_new ();
  FgOutputFile files[N_FILES];

  for (FgStudyTable which = 0; which < N_FILES; which++)
    {
      g_autoptr (FgTable) table = fg_study_make_table (self->study, which);

      files[which] = (FgOutputFile){ self->targets[which], fg_table_write (table, self->style, no_warnings) };
      g_ptr_array_add (contents, files[which].bytes);
    }
  return fg_files_write (files, N_FILES, self->inputs, error);
}

static void
start_writing (Export *self)
{
  g_autofree char *by_run = fg_export_dup_name (self->targets[FG_STUDY_BY_RUN]);
  g_autofree char *by_group = fg_export_dup_name (self->targets[FG_STUDY_BY_GROUP]);
  g_autofree char *by_step_bin = fg_export_dup_name (self->targets[FG_STUDY_BY_STEP_BIN]);
  g_autofree char *success = g_strdup_printf (_ ("Exported to %s, %s and %s"), by_run, by_group, by_step_bin);

  fg_export_with_message (self->window, self->targets[FG_STUDY_BY_RUN], success, write_tables,
                          g_atomic_rc_box_acquire (self), release_export);
}

static void
release_closure_data (gpointer data, GClosure *closure)
{
  release_export (data);
}

static void
ask_to_replace (Export *self, GFile *existing)
{
  g_autofree char *name = fg_export_dup_name (existing);
  g_autofree char *body =
      g_strdup_printf (_ ("A study is written as three files, and %s already exists."), name);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (self->window, _ ("Replace the Files?"), body));

  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "replace", _ ("_Replace"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_data (dialog, "response::replace", G_CALLBACK (start_writing),
                         g_atomic_rc_box_acquire (self), release_closure_data, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static char *
dup_ending (FgStudyTable which)
{
  return g_strconcat ("-by-", fg_study_table_get_id (which), ".csv", NULL);
}

/* Returns: (transfer full): the name of @chosen without ".csv", or without the whole ending of an export. */
static char *
dup_stem (GFile *chosen)
{
  g_autofree char *name = g_file_get_basename (chosen);
  g_autofree char *folded = g_ascii_strdown (name, -1);
  gsize cut = g_str_has_suffix (folded, ".csv") ? strlen (".csv") : 0;

  for (FgStudyTable which = 0; which < N_FILES; which++)
    {
      g_autofree char *ending = dup_ending (which);

      if (g_str_has_suffix (folded, ending))
        cut = strlen (ending);
    }
  return g_strndup (name, strlen (name) - cut);
}

/* The file dialog has asked about replacing the chosen file alone, which need not be one of the three. */
static void
on_target_chosen (GtkWindow *window, GListModel *files, gpointer data)
{
  Export *self = data;
  g_autoptr (GFile) chosen = g_list_model_get_item (files, 0);
  g_autoptr (GFile) folder = g_file_get_parent (chosen);
  g_autofree char *stem = dup_stem (chosen);
  GFile *existing = NULL;
  gboolean was_asked = FALSE;

  for (FgStudyTable which = 0; which < N_FILES; which++)
    {
      g_autofree char *ending = dup_ending (which);
      g_autofree char *name = g_strconcat (stem, ending, NULL);

      self->targets[which] = g_file_get_child (folder, name);
      if (!g_file_query_exists (self->targets[which], NULL))
        continue;
      was_asked = was_asked || g_file_equal (chosen, self->targets[which]);
      if (existing == NULL)
        existing = self->targets[which];
    }
  if (existing != NULL && !was_asked)
    ask_to_replace (self, existing);
  else
    start_writing (self);
}

/* Writes the tables by run, by group and by step bin: all three, or none. */
void
fg_export_study_tables (FgActionHost *host, FgTableStyle style)
{
  FgSession *session = fg_action_host_get_session (host);
  const FgStudy *study = fg_session_get_study (session);

  if (study == NULL)
    return;

  Export *self = g_atomic_rc_box_new (Export);
  g_autofree char *ending = dup_ending (FG_STUDY_BY_RUN);
  g_autofree char *name = g_strconcat (fg_session_get_name (session), ending, NULL);

  *self = (Export){ g_object_ref (GTK_WINDOW (host)), fg_study_ref (study), style,
                    fg_action_host_dup_open_files (host) };
  fg_choose_files (self->window, FG_CHOOSE_FILE_TO_SAVE, _ ("Export Three Tables"), name, on_target_chosen,
                   self, release_export);
}

/* Copies the command that prints the table by run. */
void
fg_copy_study_command (FgActionHost *host)
{
  const FgStudy *study = fg_session_get_study (fg_action_host_get_session (host));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (study == NULL)
    return;
  g_strv_builder_add_many (builder, "frameglass-cli", "runs", NULL);
  g_strv_builder_addv (builder, (const char **) study->captures->paths);
  fg_study_to_options (study, builder);

  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  g_autofree char *line = fg_command_dup_line ((const char *const *) arguments);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (host)), line);
  fg_action_host_toast (host, _ ("Command copied"));
}
