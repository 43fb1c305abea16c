/* The base of the custom widgets. It keeps what a painter drew as an image until the document changes
 * in a way that matters to it, and draws what moves often, such as the selection, on top. */
#pragma once

#include <gtk/gtk.h>

#include "fg-paint-state.h"

#define FG_TYPE_PLOT (fg_plot_get_type ())
G_DECLARE_DERIVABLE_TYPE (FgPlot, fg_plot, FG, PLOT, GtkWidget)

struct _FgPlotClass
{
  GtkWidgetClass parent_class;

  guint repaint_on; /* FgChange */
  void (*paint) (FgPlot *self, FgCanvas *canvas, const FgPaintState *state);

  /* The rest may be NULL. */
  void (*overlay) (FgPlot *self, GtkSnapshot *snapshot);
  void (*changed) (FgPlot *self, guint changes);
  void (*fill_paint_state) (FgPlot *self, FgPaintState *state);
  double (*measure_content) (FgPlot *self);                   /* its height, where it scrolls */
  char *(*describe_point) (FgPlot *self, double x, double y); /* (transfer full) (nullable): plain text */
  void (*point_at) (FgPlot *self, double x,
                    double y); /* makes that the current item, before a context menu */
  gboolean (*press_key) (FgPlot *self, guint keyval, GdkModifierType state);
};

FgDocument *fg_plot_get_document (FgPlot *self);
void fg_plot_set_document (FgPlot *self, FgDocument *document);
FgPaintState fg_plot_get_paint_state (FgPlot *self);
double fg_plot_get_row_height (FgPlot *self);
const FgPalette *fg_plot_get_palette (void);
void fg_plot_repaint (FgPlot *self);
gboolean fg_plot_can_scroll (FgPlot *self);
void fg_plot_scroll_by (FgPlot *self, double distance);
void fg_plot_scroll_to (FgPlot *self, double top, double bottom);
void fg_plot_tell (FgPlot *self, const char *text);

void fg_snapshot_fill (GtkSnapshot *snapshot, FgBox box, FgColor color, double alpha);
void fg_snapshot_outline (GtkSnapshot *snapshot, FgBox box, FgColor color);
