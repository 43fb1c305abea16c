#include "fg-range-finder.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-label-text.h"

#define MOST_LISTED 20

/* It belongs to the dialog. */
typedef struct
{
  GtkWindow *dialog;
  FgSession *session;
  GtkEditable *entry;
  GtkListBox *list;
  GtkLabel *count;
} Finder;

static void
free_finder (gpointer data)
{
  g_object_unref (((Finder *) data)->session);
  g_free (data);
}

/* A script can change tabs while the dialog is open. */
static void
act_on_row (Finder *self, GtkWidget *row, const char *action)
{
  GtkWindow *window = gtk_window_get_transient_for (self->dialog);

  if (fg_action_host_get_session (FG_ACTION_HOST (window)) == self->session)
    g_action_group_activate_action (G_ACTION_GROUP (window), action,
                                    g_variant_new_string (g_object_get_data (G_OBJECT (row), "range-name")));
}

static void
open_row (Finder *self, GtkWidget *row)
{
  act_on_row (self, row, "open-range");
  gtk_window_close (self->dialog);
}

static void
open_first_row (Finder *self)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, 0);

  if (row != NULL)
    open_row (self, GTK_WIDGET (row));
}

static void
forget_row (Finder *self, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW);

  act_on_row (self, row, "forget-range");
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_list_box_remove (self->list, row);
}

static void
add_row (Finder *self, const char *name)
{
  g_autofree char *text = fg_dup_label_text (name);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Forget"), "has-frame", FALSE, NULL);

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
  gtk_box_append (box, button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (forget_row), self);
  g_object_set_data_full (G_OBJECT (row), "range-name", g_strdup (name), g_free);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_list_box_append (self->list, row);
}

/* The newest come first. */
static void
list_matches (Finder *self)
{
  const GPtrArray *ranges = fg_session_get_saved_ranges (self->session);
  g_autofree char *folded = g_utf8_casefold (gtk_editable_get_text (self->entry), -1);
  gulong n_matches = 0;

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = ranges != NULL ? ranges->len : 0; i-- > 0;)
    {
      const FgSavedRange *range = g_ptr_array_index (ranges, i);

      if (fg_text_contains (range->name, folded) && n_matches++ < MOST_LISTED)
        add_row (self, range->name);
    }

  gulong n_unlisted = n_matches - MIN (n_matches, MOST_LISTED);
  g_autofree char *more = g_strdup_printf (
      ngettext ("Type to find %lu more range", "Type to find %lu more ranges", n_unlisted), n_unlisted);
  gtk_label_set_text (self->count, n_matches == 0   ? _ ("No range has such a name")
                                   : n_unlisted > 0 ? more
                                                    : "");
}

void
fg_show_range_finder (FgActionHost *host)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (host), _ ("Named Ranges"), NULL));
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  Finder *self = g_new (Finder, 1);

  *self = (Finder){ GTK_WINDOW (dialog), g_object_ref (fg_action_host_get_session (host)),
                    GTK_EDITABLE (gtk_search_entry_new ()),
                    g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL),
                    GTK_LABEL (gtk_label_new (NULL)) };
  g_object_set_data_full (G_OBJECT (dialog), "fg-range-finder", self, free_finder);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Named Ranges"), -1);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  gtk_widget_add_css_class (GTK_WIDGET (self->count), "dim-label");
  gtk_box_append (box, GTK_WIDGET (self->entry));
  gtk_box_append (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "width-request", 360, "height-request", 280, NULL));
  gtk_box_append (box, GTK_WIDGET (self->count));
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (list_matches), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (open_first_row), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (gtk_window_close), dialog);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (open_row), self);
  list_matches (self);
  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (box));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}
