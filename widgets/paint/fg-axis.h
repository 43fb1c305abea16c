/* The time axis, which converts between times and x coordinates. */
#pragma once

#include "fg-canvas.h"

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
