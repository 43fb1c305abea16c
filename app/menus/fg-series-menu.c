#include "fg-series-menu.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-label-text.h"
#include "fg-paint-chart.h"

#define MAX_LISTED 600

static void
on_toggled (GObject *check, FgDocument *document)
{
  fg_document_toggle_series (document, g_object_get_data (check, "fg-name"));
}

static void
on_shown_toggled (GtkCheckButton *check, FgDocument *document)
{
  fg_document_set_chart_folded (document, !gtk_check_button_get_active (check));
}

static void
add_check (GtkBox *list, FgDocument *document, const FgChartSeries *series)
{
  g_autofree char *name = fg_dup_label_text (fg_counter_get_title (series->counter));
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 48, "margin-start", 6, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "active", series->is_shown, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_object_set_data_full (G_OBJECT (check), "fg-name", g_strdup (series->counter->name), g_free);
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), document);
  gtk_box_append (list, check);
}

static void
fill_popover (GtkMenuButton *button, gpointer document)
{
  const FgOverview *overview = fg_document_get_last_overview (document);
  g_autoptr (GArray) panels =
      fg_chart_arrange (overview->series, fg_document_get_toggled_series (document), overview->leaks);
  GtkBox *list = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "child", list, "propagate-natural-height", TRUE, "propagate-natural-width",
      TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, "max-content-height", 400, "width-request", 280, NULL);
  GtkWidget *shown = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Show the Chart"), "active",
                                   !fg_document_get_chart_folded (document), NULL);
  guint count = 0;

  g_signal_connect (shown, "toggled", G_CALLBACK (on_shown_toggled), document);
  gtk_box_append (list, shown);
  gtk_box_append (list, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));

  for (guint i = 0; i < panels->len; i++)
    {
      const GArray *series = g_array_index (panels, FgChartPanel, i).series;

      for (guint k = 0; k < series->len && count++ < MAX_LISTED; k++)
        add_check (list, document, &g_array_index (series, FgChartSeries, k));
    }
  gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL));
}

static void
on_document_changed (GtkWidget *button, guint changes, FgDocument *document)
{
  const FgOverview *overview = fg_document_get_last_overview (document);

  gtk_widget_set_visible (button, overview != NULL && overview->series->len > 0);
}

/* @document must outlive @button. */
void
fg_series_menu_attach (GtkMenuButton *button, FgDocument *document)
{
  gtk_menu_button_set_create_popup_func (button, fill_popover, document, NULL);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), button, G_CONNECT_SWAPPED);
  on_document_changed (GTK_WIDGET (button), 0, document);
}
