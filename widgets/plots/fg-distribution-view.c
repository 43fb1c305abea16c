#include "fg-distribution-view.h"

#include <glib/gi18n.h>

#include "fg-paint-distribution.h"

struct _FgDistributionView
{
  FgPlot parent_instance;
};

G_DEFINE_FINAL_TYPE (FgDistributionView, fg_distribution_view, FG_TYPE_PLOT)

static void
fg_distribution_view_paint (FgPlot *plot, FgCanvas *canvas, const FgPaintState *state)
{
  const FgResults *results = fg_document_get_results (fg_plot_get_document (plot));

  if (results != NULL)
    fg_paint_distribution (canvas, &results->lengths, results->other_lengths,
                           results->lengths_are_calls ? _ ("Call lengths: click for the slowest")
                                                      : _ ("Frame time"));
}

static void
fg_distribution_view_changed (FgPlot *plot, guint changes)
{
  const FgResults *results = fg_document_get_results (fg_plot_get_document (plot));
  g_autofree char *status =
      (changes & FG_CHANGE_RESULTS) != 0 && results != NULL ? fg_results_dup_status (results) : NULL;

  if (status != NULL)
    fg_plot_tell (plot, status);
}

static void
go_to_slowest (FgPlot *plot)
{
  FgDocument *document = fg_plot_get_document (plot);
  const FgResults *results = fg_document_get_results (document);

  gtk_widget_grab_focus (GTK_WIDGET (plot));
  if (results != NULL && results->lengths_are_calls && results->lengths.count > 0)
    fg_document_show_current_call (document, &results->slowest_call);
}

static gboolean
fg_distribution_view_press_key (FgPlot *plot, guint keyval, GdkModifierType state)
{
  if (keyval == GDK_KEY_Return)
    go_to_slowest (plot);
  return keyval == GDK_KEY_Return;
}

static void
fg_distribution_view_class_init (FgDistributionViewClass *klass)
{
  FgPlotClass *plot_class = FG_PLOT_CLASS (klass);

  plot_class->repaint_on = FG_CHANGE_RESULTS;
  plot_class->press_key = fg_distribution_view_press_key;
  plot_class->paint = fg_distribution_view_paint;
  plot_class->changed = fg_distribution_view_changed;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
fg_distribution_view_init (FgDistributionView *self)
{
  GtkGesture *clicks = gtk_gesture_click_new ();

  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (go_to_slowest), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (clicks));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Histogram and percentiles"), -1);
}
