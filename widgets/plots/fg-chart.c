#include "fg-chart.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-paint-chart.h"
#include "fg-tooltips.h"

#define MAX_READ_OUT_LINES 16

struct _FgChart
{
  FgTimePlot parent_instance;
  GArray *panels; /* (nullable): FgChartPanel */
};

G_DEFINE_FINAL_TYPE (FgChart, fg_chart, FG_TYPE_TIME_PLOT)

static void
fg_chart_paint (FgPlot *plot, FgCanvas *canvas, const FgPaintState *state)
{
  if (FG_CHART (plot)->panels != NULL)
    fg_paint_chart (canvas, state, FG_CHART (plot)->panels);
}

/* Returns: (transfer container) (element-type FgChartSeries) */
static GPtrArray *
list_series (FgChart *self)
{
  GPtrArray *all = g_ptr_array_new ();

  for (guint i = 0; self->panels != NULL && i < self->panels->len; i++)
    {
      GArray *series = g_array_index (self->panels, FgChartPanel, i).series;

      for (guint k = 0; k < series->len; k++)
        g_ptr_array_add (all, &g_array_index (series, FgChartSeries, k));
    }
  return all;
}

static const FgChartSeries *
find_chip (FgChart *self, double x, double y)
{
  g_autoptr (GPtrArray) all = list_series (self);

  for (guint i = 0; i < all->len; i++)
    {
      const FgChartSeries *series = g_ptr_array_index (all, i);

      if (x >= series->chip.x && x < series->chip.x + series->chip.width && y >= series->chip.y
          && y < series->chip.y + series->chip.height)
        return series;
    }
  return NULL;
}

static gboolean
fg_chart_click (FgTimePlot *plot, double x, double y, int n_presses)
{
  const FgChartSeries *series = find_chip (FG_CHART (plot), x, y);

  if (series != NULL)
    fg_document_toggle_series (fg_plot_get_document (FG_PLOT (plot)), series->counter->name);
  return series != NULL;
}

static char *
dup_read_out (FgChart *self, gint64 time_ns)
{
  g_autoptr (GPtrArray) all = list_series (self);
  GString *out = g_string_new (NULL);
  guint n_lines = 0;

  fg_describe_instant (out, fg_document_get_scope (fg_plot_get_document (FG_PLOT (self)))->profile, time_ns);
  for (guint i = 0; i < all->len; i++)
    {
      const FgChartSeries *series = g_ptr_array_index (all, i);

      if (series->is_shown && n_lines++ < MAX_READ_OUT_LINES)
        fg_describe_amount (out, fg_counter_get_title (series->counter),
                            fg_counter_get_value_at (series->counter, time_ns), series->counter->unit);
    }
  return g_string_free (out, FALSE);
}

static char *
fg_chart_describe_point (FgPlot *plot, double x, double y)
{
  FgAxis axis = fg_time_plot_get_axis (FG_TIME_PLOT (plot));
  const FgChartSeries *series = find_chip (FG_CHART (plot), x, y);

  if (series != NULL)
    return g_strdup (series->is_shown ? _ ("Click to hide this series") : _ ("Click to show this series"));
  return x >= axis.left ? dup_read_out (FG_CHART (plot), fg_axis_to_time (&axis, x)) : NULL;
}

static void
fg_chart_changed (FgPlot *plot, guint changes)
{
  FgChart *self = FG_CHART (plot);
  FgDocument *document = fg_plot_get_document (plot);
  const FgOverview *overview = fg_document_get_last_overview (document);

  FG_PLOT_CLASS (fg_chart_parent_class)->changed (plot, changes);
  if ((changes & (FG_CHANGE_OVERVIEW | FG_CHANGE_SERIES)) == 0 || overview == NULL)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), !fg_document_get_chart_folded (document));
  g_clear_pointer (&self->panels, g_array_unref);
  self->panels =
      fg_chart_arrange (overview->series, fg_document_get_toggled_series (document), overview->leaks);

  double row_height = fg_plot_get_row_height (plot);
  double height = fg_chart_measure (self->panels, row_height, FG_LOWEST_PLOT);
  /* Four lanes and the legend of the fifth, which shows that there is more to scroll to. */
  gtk_widget_set_size_request (GTK_WIDGET (self), -1,
                               (int) MIN (height, 4 * (row_height + 1 + FG_LOWEST_PLOT) + row_height));
  gtk_widget_set_vexpand (GTK_WIDGET (self), height > fg_chart_measure (self->panels, row_height, 0));
}

static double
fg_chart_measure_content (FgPlot *plot)
{
  const GArray *panels = FG_CHART (plot)->panels;

  return panels != NULL ? fg_chart_measure (panels, fg_plot_get_row_height (plot), FG_LOWEST_PLOT) : 0;
}

static gboolean
fg_chart_press_key (FgPlot *plot, guint keyval, GdkModifierType state)
{
  if ((keyval != GDK_KEY_Up && keyval != GDK_KEY_Down) || !fg_plot_can_scroll (plot))
    return FG_PLOT_CLASS (fg_chart_parent_class)->press_key (plot, keyval, state);
  fg_plot_scroll_by (plot,
                     (keyval == GDK_KEY_Up ? -1 : 1) * (fg_plot_get_row_height (plot) + 1 + FG_LOWEST_PLOT));
  return TRUE;
}

static void
fg_chart_finalize (GObject *object)
{
  g_clear_pointer (&FG_CHART (object)->panels, g_array_unref);
  G_OBJECT_CLASS (fg_chart_parent_class)->finalize (object);
}

static void
fg_chart_class_init (FgChartClass *klass)
{
  FgPlotClass *plot_class = FG_PLOT_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fg_chart_finalize;
  FG_TIME_PLOT_CLASS (klass)->view = FG_VIEW_CAPTURE;
  FG_TIME_PLOT_CLASS (klass)->has_labels_on_top = TRUE;
  FG_TIME_PLOT_CLASS (klass)->click = fg_chart_click;
  plot_class->repaint_on = FG_CHANGE_CAPTURE_VIEW | FG_CHANGE_OVERVIEW | FG_CHANGE_SERIES;
  plot_class->paint = fg_chart_paint;
  plot_class->measure_content = fg_chart_measure_content;
  plot_class->press_key = fg_chart_press_key;
  plot_class->changed = fg_chart_changed;
  plot_class->describe_point = fg_chart_describe_point;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
fg_chart_init (FgChart *self)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("CPU and memory chart"), -1);
}
