#include "fg-study-plot.h"

#include <adwaita.h>

#include "fg-plot.h"

#define MIN_WIDTH 380
#define MARGINS 12

struct _FgStudyPlot
{
  GtkWidget parent_instance;

  FgStudyChart chart;
  FgStudy *study; /* (nullable) */
};

G_DEFINE_FINAL_TYPE (FgStudyPlot, fg_study_plot, GTK_TYPE_WIDGET)

/* Returns: (transfer full) */
static FgLabels *
make_labels (GtkWidget *widget)
{
  PangoContext *context = gtk_widget_create_pango_context (widget);
  FgLabels *labels = fg_labels_new (context);

  g_object_unref (context);
  return labels;
}

static void
fg_study_plot_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  FgStudyPlot *self = FG_STUDY_PLOT (widget);

  *minimum = *natural = MIN_WIDTH;
  if (orientation == GTK_ORIENTATION_HORIZONTAL || self->study == NULL)
    return;

  FgLabels *labels = make_labels (widget);
  *minimum = *natural =
      (int) fg_study_chart_get_height (self->study, self->chart, fg_labels_get_row_height (labels));
  fg_labels_free (labels);
}

/* Charts in a row get the height of the tallest. One that fits the scrolled view is not stretched beyond it.
 */
static int
get_painted_height (GtkWidget *widget)
{
  GtkWidget *scrolled = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);
  int height = gtk_widget_get_height (widget);
  int needed = 0;

  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, -1, &needed, NULL, NULL, NULL);
  return scrolled != NULL ? MIN (height, MAX (needed, gtk_widget_get_height (scrolled) - MARGINS)) : height;
}

static void
fg_study_plot_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FgStudyPlot *self = FG_STUDY_PLOT (widget);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);

  if (self->study == NULL || width <= 0 || height <= 0)
    return;

  FgLabels *labels = make_labels (widget);
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height));
  FgCanvas canvas = fg_canvas_begin (cr, width, height, fg_plot_get_palette (), labels);
  canvas.height = get_painted_height (widget);
  fg_paint_study (&canvas, self->study, self->chart);
  fg_canvas_end (&canvas);
  cairo_destroy (cr);
  fg_labels_free (labels);
}

void
fg_study_plot_set_study (FgStudyPlot *self, const FgStudy *study)
{
  g_return_if_fail (FG_IS_STUDY_PLOT (self) && study != NULL);

  g_autoptr (FgStudy) old = self->study;

  self->study = fg_study_ref (study);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  fg_study_chart_get_title (study, self->chart), -1);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
fg_study_plot_finalize (GObject *object)
{
  g_clear_pointer (&FG_STUDY_PLOT (object)->study, fg_study_unref);
  G_OBJECT_CLASS (fg_study_plot_parent_class)->finalize (object);
}

static void
fg_study_plot_class_init (FgStudyPlotClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_study_plot_finalize;
  GTK_WIDGET_CLASS (klass)->measure = fg_study_plot_measure;
  GTK_WIDGET_CLASS (klass)->snapshot = fg_study_plot_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
fg_study_plot_init (FgStudyPlot *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "plot");
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
}

GtkWidget *
fg_study_plot_new (FgStudyChart chart)
{
  FgStudyPlot *self = g_object_new (FG_TYPE_STUDY_PLOT, NULL);

  self->chart = chart;
  return GTK_WIDGET (self);
}
