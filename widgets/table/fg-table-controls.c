#include "fg-table-controls.h"

#include <glib/gi18n.h>

#include "fg-escape.h"
#include "fg-label-text.h"

static void
update_switch (GtkWidget *box, guint changes, FgDocument *document)
{
  const FgResults *results = fg_document_get_results (document);
  guint column = 0;

  if ((changes & FG_CHANGE_RESULTS) == 0 || results == NULL)
    return;

  GtkWidget *active = fg_document_get_per_frame (document) ? gtk_widget_get_first_child (box)
                                                           : gtk_widget_get_last_child (box);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (active), TRUE);
  gtk_widget_set_visible (box, fg_document_can_show_per_frame (document)
                                   && fg_table_find_flagged_column (results->table, FG_HOLDS_SUMS, &column));
}

static void
on_toggled (GtkToggleButton *per_frame, FgDocument *document)
{
  if (gtk_toggle_button_get_active (per_frame) != fg_document_get_per_frame (document))
    fg_document_set_per_frame (document, gtk_toggle_button_get_active (per_frame));
}

/* Returns: (transfer floating): the Per Frame and Sum buttons, hidden while they would change nothing. */
GtkWidget *
fg_per_frame_switch_new (FgDocument *document)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "visible", FALSE, NULL);
  GtkWidget *per_frame = gtk_toggle_button_new_with_label (_ ("Per Frame"));
  GtkWidget *sum = gtk_toggle_button_new_with_label (_ ("Sum"));

  gtk_widget_set_tooltip_text (per_frame, _ ("Show the average for one frame (Ctrl+M)"));
  gtk_widget_set_tooltip_text (sum, _ ("Add up the whole selection (Ctrl+M)"));
  gtk_toggle_button_set_group (GTK_TOGGLE_BUTTON (sum), GTK_TOGGLE_BUTTON (per_frame));
  gtk_widget_add_css_class (box, "linked");
  gtk_widget_add_css_class (box, "per-frame");
  gtk_box_append (GTK_BOX (box), per_frame);
  gtk_box_append (GTK_BOX (box), sum);
  g_signal_connect_object (per_frame, "toggled", G_CALLBACK (on_toggled), document, 0);
  g_signal_connect_object (document, "changed", G_CALLBACK (update_switch), box, G_CONNECT_SWAPPED);
  update_switch (box, FG_CHANGE_RESULTS, document);
  return box;
}

static char *
dup_direction_title (const FgTableOptions *options)
{
  g_autofree char *function = fg_dup_label_text (options->function != NULL ? options->function : "");

  if (options->direction == FG_CALLERS)
    return g_strdup_printf (_ ("Callers of %s"), function);
  if (options->direction == FG_CALLEES)
    return g_strdup_printf (_ ("Callees of %s"), function);
  return g_strdup (_ ("Bottom-up: each function opens into its callers"));
}

static void
update_direction_bar (GtkWidget *bar, guint changes, FgDocument *document)
{
  const FgResults *results = fg_document_get_results (document);

  if ((changes & FG_CHANGE_RESULTS) == 0 || results == NULL)
    return;

  g_autofree char *title = dup_direction_title (&results->request.options);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (bar)), title);
  gtk_widget_set_visible (bar, results->tree != NULL && results->request.options.direction != FG_TOP_DOWN);
}

static void
show_top_down (FgDocument *document)
{
  fg_document_set_direction (document, FG_TOP_DOWN);
}

/* Returns: (transfer floating): a line that names a tree which is not top-down, with a button to go back. */
GtkWidget *
fg_direction_bar_new (FgDocument *document)
{
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "visible", FALSE, NULL);
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, NULL);
  const char *close_text = _ ("Back to the Whole Tree");
  GtkWidget *close = g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE,
                                   "tooltip-text", close_text, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (close), GTK_ACCESSIBLE_PROPERTY_LABEL, close_text, -1);
  gtk_widget_add_css_class (bar, "direction");
  gtk_widget_set_hexpand (bar, FALSE);
  gtk_box_append (GTK_BOX (bar), title);
  gtk_box_append (GTK_BOX (bar), close);
  g_signal_connect_object (close, "clicked", G_CALLBACK (show_top_down), document, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (update_direction_bar), bar, G_CONNECT_SWAPPED);
  update_direction_bar (bar, FG_CHANGE_RESULTS, document);
  return bar;
}
