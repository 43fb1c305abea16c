/* What the painters are asked to show, and the pieces that several of them draw. */
#pragma once

#include "fg-canvas.h"
#include "fg-document.h"

/* Room for the value axis, left of the frame bars and the chart. */
#define FG_GUTTER_WIDTH 64

/* It borrows all that it points to. */
typedef struct
{
  const FgScope *scope;
  const FgScope *baseline;    /* (nullable): the first run of a comparison's baseline */
  FgDirection direction;      /* of the flame graph */
  const FgOverview *overview; /* (nullable) */
  const guint8 *track_states; /* (nullable): FgTrackState */
  FgRange view;
  guint32 focus;
  const guint8 *matches;        /* (nullable): by symbol; the rest are dimmed */
  const FgHighlight *highlight; /* (nullable) */
  double pinned_room;           /* how far down pinned tracks may reach */
  double scroll_y;
} FgPaintState;

/* Maps time to x. */
typedef struct
{
  FgRange view;
  double left;
  double width;
} FgAxis;

static inline double
fg_axis_to_x (const FgAxis *axis, gint64 time_ns)
{
  return axis->left
         + (double) (time_ns - axis->view.start_ns) * axis->width
               / (double) (axis->view.end_ns - axis->view.start_ns);
}

static inline gint64
fg_axis_to_time (const FgAxis *axis, double x)
{
  double offset_ns =
      ceil ((x - axis->left) / axis->width * (double) (axis->view.end_ns - axis->view.start_ns));

  return axis->view.start_ns + (gint64) CLAMP (offset_ns, -1e18, 8e18 - (double) axis->view.start_ns);
}

FgAxis fg_axis_make (FgRange view, double left, double right);
FgBox fg_axis_get_box (const FgAxis *axis, gint64 start_ns, gint64 end_ns, double y, double height);
double fg_round_step (double at_least);

void fg_paint_ruler (FgCanvas *canvas, const FgAxis *axis, double y, double grid_top, double grid_bottom);
void fg_paint_markers (FgCanvas *canvas, const FgProfile *profile, const FgAxis *axis, double y);
const FgMarker *fg_find_marker (const FgProfile *profile, const FgAxis *axis, double x);
FgColor fg_get_thin_color (const FgCanvas *canvas, const FgPaintState *state, guint32 symbol, FgColor color);
void fg_paint_function (FgCanvas *canvas, const FgPaintState *state, guint32 symbol, FgColor color, FgBox box,
                        const char *amount);
void fg_paint_hitch_marks (FgCanvas *canvas, const FgPaintState *state, const FgAxis *axis, double y,
                           FgColor color);
