/* What the painters draw on: a Cairo context, with quick boxes and cached labels. No GTK here, so
 * the same painters serve the window and picture files. */
#pragma once

#include <pango/pangocairo.h>

#include "fg-palette.h"

/* Laying text out costs several times what drawing it does, so layouts outlive a paint. */
typedef struct _FgLabels FgLabels;

FgLabels *fg_labels_new (PangoContext *context);
void fg_labels_hide_folders (FgLabels *self);
void fg_labels_free (FgLabels *self);
int fg_labels_get_row_height (const FgLabels *self);

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} FgBox;

typedef enum
{
  FG_ALIGN_START,
  FG_ALIGN_CENTER,
  FG_ALIGN_END,
} FgAlign;

typedef struct
{
  cairo_t *cr;
  double width;
  double height;
  double row_height; /* of a line of text with its padding */
  const FgPalette *palette;
  FgLabels *labels;

  /*< private >*/
  guint32 *pixels; /* (nullable): set where the target is an image */
  gsize stride;
  double scale;
  double clip_top;
} FgCanvas;

FgCanvas fg_canvas_begin (cairo_t *cr, double width, double height, const FgPalette *palette,
                          FgLabels *labels);
void fg_canvas_end (FgCanvas *self);
void fg_canvas_clip_top (FgCanvas *self, double top);

void fg_canvas_fill (FgCanvas *self, FgBox box, FgColor color);
void fg_canvas_fill_columns (FgCanvas *self, FgBox box, const FgColor *colors);
void fg_canvas_fill_peak (FgCanvas *self, double x, double y, int rise, FgColor color);
void fg_canvas_outline (FgCanvas *self, FgBox box, double thickness, FgColor color);
void fg_canvas_set_color (FgCanvas *self, FgColor color, double alpha);
void fg_canvas_fill_triangle (FgCanvas *self, const double corners[6], FgColor color);

double fg_canvas_measure (FgCanvas *self, const char *text);
double fg_canvas_write (FgCanvas *self, const char *text, FgBox box, FgAlign align, FgColor color);
void fg_canvas_write_name (FgCanvas *self, const char *name, FgBox box, FgColor color);
void fg_canvas_write_message (FgCanvas *self, const char *text);
const char *fg_name_drop_package (const char *name);
