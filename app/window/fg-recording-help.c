#include "fg-recording-help.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "fg-load.h"

#define LIST_WIDTH 420
/* The share of the parent window's height that the list may take before it scrolls. */
#define HEIGHT_SHARE 0.65

static void
add_format (const char *title, const char *steps, gpointer list)
{
  GtkWidget *row = g_object_new (ADW_TYPE_EXPANDER_ROW, "use-markup", FALSE, "title", title, NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", steps, "selectable", TRUE, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "max-width-chars", 40, "margin-start", 12,
                    "margin-end", 12, "margin-top", 9, "margin-bottom", 9, NULL);

  adw_expander_row_add_row (ADW_EXPANDER_ROW (row), label);
  gtk_list_box_append (list, row);
}

void
fg_show_recording_help (GtkWindow *parent)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, _ ("How to Record a Profile"), NULL));
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "margin-start", 3,
                                  "margin-end", 3, "margin-top", 3, "margin-bottom", 3, NULL);
  int tallest = (int) (HEIGHT_SHARE * gtk_widget_get_height (GTK_WIDGET (parent)));

  gtk_widget_add_css_class (list, "boxed-list");
  fg_registry_foreach_recording_help (add_format, list);
  adw_message_dialog_set_extra_child (dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list,
                                                            "hscrollbar-policy", GTK_POLICY_NEVER,
                                                            "propagate-natural-height", TRUE, "width-request",
                                                            LIST_WIDTH, "max-content-height", tallest, NULL));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}
