#include "fg-axis.h"

FgAxis
fg_axis_make (FgRange view, double left, double right)
{
  view.end_ns = MAX (view.end_ns, view.start_ns + 1);
  return (FgAxis){ view, left, MAX (right - left, 1) };
}

/* Returns: the part of an interval that is on @axis, on whole pixels and at least one wide. */
FgBox
fg_axis_get_box (const FgAxis *axis, gint64 start_ns, gint64 end_ns, double y, double height)
{
  double left = floor (fg_axis_to_x (axis, CLAMP (start_ns, axis->view.start_ns, axis->view.end_ns)));
  double right = floor (fg_axis_to_x (axis, CLAMP (end_ns, axis->view.start_ns, axis->view.end_ns)));

  return (FgBox){ left, y, MAX (right - left, 1), height };
}

/* Returns: the next 1, 2 or 5 times a power of ten. */
double
fg_round_step (double at_least)
{
  double decade = pow (10, floor (log10 (at_least)));
  double digit = at_least / decade;

  if (digit <= 2)
    return decade * (digit <= 1 ? 1 : 2);
  return decade * (digit <= 5 ? 5 : 10);
}
