#include "fg-dialogs.h"

#include <glib/gi18n.h>

#include "fg-action-host.h"
#include "fg-format.h"

/* The share of the parent window's height that a text may take before it scrolls. */
#define TEXT_SHARE 0.65
#define TEXT_WIDTH 400

typedef struct
{
  FgFilesFunc on_chosen;
  gpointer data;
  GDestroyNotify free_data;
} FileQuestion;

typedef struct
{
  FgTextFunc on_answered;
  gconstpointer data;
} TextQuestion;

static void
on_file_response (GtkNativeDialog *dialog, int response, FileQuestion *question)
{
  g_autoptr (GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog)) : NULL;
  GtkWindow *parent = gtk_native_dialog_get_transient_for (dialog);

  if (parent != NULL && files != NULL && g_list_model_get_n_items (files) > 0)
    question->on_chosen (parent, files, question->data);
  if (question->free_data != NULL)
    question->free_data (question->data);
  g_free (question);
  g_object_unref (dialog);
}

/* Baselines and exports most often lie beside the profile. */
static void
start_beside_profile (GtkFileChooser *dialog, GtkWindow *parent)
{
  FgSession *session =
      FG_IS_ACTION_HOST (parent) ? fg_action_host_get_session (FG_ACTION_HOST (parent)) : NULL;
  GFile *file = session != NULL ? fg_session_get_file (session) : NULL;
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (dialog, folder, NULL);
}

/* @suggested_name and @free_data: (nullable). @data is freed whatever the answer.
 * The dialog has no filter, because a format is recognised by its content. */
void
fg_choose_files (GtkWindow *parent, FgFileChoice choice, const char *title, const char *suggested_name,
                 FgFilesFunc on_chosen, gpointer data, GDestroyNotify free_data)
{
  static const GtkFileChooserAction actions[] = {
    [FG_CHOOSE_FILE] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [FG_CHOOSE_FILES] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [FG_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    [FG_CHOOSE_FOLDERS] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    [FG_CHOOSE_FILE_TO_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (title, parent, actions[choice], NULL, NULL);
  FileQuestion question = { on_chosen, data, free_data };

  start_beside_profile (GTK_FILE_CHOOSER (dialog), parent);
  if (suggested_name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), suggested_name);
  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (dialog),
                                        choice == FG_CHOOSE_FILES || choice == FG_CHOOSE_FOLDERS);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect (dialog, "response", G_CALLBACK (on_file_response),
                    g_memdup2 (&question, sizeof question));
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

static void
on_text_accepted (AdwMessageDialog *dialog, const char *response, const TextQuestion *question)
{
  GtkEditable *entry = GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog));

  question->on_answered (gtk_window_get_transient_for (GTK_WINDOW (dialog)), gtk_editable_get_text (entry),
                         question->data);
}

static void
free_closure_data (gpointer data, GClosure *closure)
{
  g_free (data);
}

/* Asks for one line. @verb labels the button that accepts it. @data must outlive the dialog. */
void
fg_ask_text (GtkWindow *parent, const char *heading, const char *body, const char *verb,
             FgTextFunc on_answered, gconstpointer data)
{
  fg_ask_text_suggesting (parent, heading, body, verb, NULL, on_answered, data);
}

/* @suggestion: (nullable): a first answer, which typing replaces */
void
fg_ask_text_suggesting (GtkWindow *parent, const char *heading, const char *body, const char *verb,
                        const char *suggestion, FgTextFunc on_answered, gconstpointer data)
{
  TextQuestion question = { on_answered, data };
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);

  if (suggestion != NULL)
    gtk_editable_set_text (GTK_EDITABLE (entry), suggestion);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, heading, -1);
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "accept", verb, NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  g_signal_connect_data (dialog, "response::accept", G_CALLBACK (on_text_accepted),
                         g_memdup2 (&question, sizeof question), free_closure_data, G_CONNECT_DEFAULT);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

void
fg_show_failure (GtkWindow *parent, const char *heading, const char *body)
{
  g_autofree char *escaped = fg_escape_controls (body);
  GtkWidget *dialog = adw_message_dialog_new (parent, heading, escaped);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Shows lines of plain text that can be selected and copied. */
void
fg_show_text (GtkWindow *parent, const char *heading, const char *text)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, NULL));
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "selectable", TRUE, "focusable", FALSE,
                                   "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign",
                                   0.0, "max-width-chars", 60, NULL);
  int tallest = (int) (TEXT_SHARE * gtk_widget_get_height (GTK_WIDGET (parent)));
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "overlay-scrolling", FALSE, "propagate-natural-width", TRUE, "propagate-natural-height",
                    TRUE, "width-request", TEXT_WIDTH, "max-content-height", tallest, NULL);

  adw_message_dialog_set_extra_child (dialog, scroller);
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (scroller);
}
