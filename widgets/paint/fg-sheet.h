/* A picture to post: a title, bands that painters fill, and a legend. It names no folder. A sheet belongs to
 * the thread that made it. */
#pragma once

#include "fg-canvas.h"

#define FG_PICTURE_MIN_WIDTH 320
#define FG_PICTURE_MAX_WIDTH 8000

/* It borrows all that it points to. */
typedef struct
{
  const char *file_name; /* its ending picks SVG, PNG or PDF */
  const char *title;     /* (nullable): in place of the view's own */
  const char *source;    /* (nullable): what the data came from; NULL for no title, where a page has one */
  int width;             /* 0: a default */
  gboolean is_dark;
  gboolean is_doubled; /* a PNG has two pixels to a point, to stay sharp on dense screens */
} FgSheetOptions;

typedef enum
{
  FG_KEY_BOX,
  FG_KEY_OUTLINE,
  FG_KEY_LINE,
  FG_KEY_DASHES,
  FG_KEY_DIAMOND,
  FG_KEY_NONE, /* the label says how to read the picture */
} FgKeyShape;

typedef struct _FgSheet FgSheet;
typedef void (*FgBandFunc) (FgCanvas *canvas, gconstpointer data);

gboolean fg_picture_check_name (const char *file_name, GError **error);

FgSheet *fg_sheet_new (const FgSheetOptions *options);
void fg_sheet_free (FgSheet *self);
int fg_sheet_get_width (const FgSheet *self);
int fg_sheet_get_row_height (const FgSheet *self);
const FgPalette *fg_sheet_get_palette (const FgSheet *self);
FgCanvas fg_sheet_get_ruler (const FgSheet *self);

void fg_sheet_add_band (FgSheet *self, double height, FgBandFunc paint, gconstpointer data);
void fg_sheet_add_band_below_legend (FgSheet *self, double height, FgBandFunc paint, gconstpointer data);
void fg_sheet_add_key (FgSheet *self, FgKeyShape shape, FgColor color, const char *label);
GBytes *fg_sheet_encode (FgSheet *self, const char *title, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgSheet, fg_sheet_free)
