#include "fg-paint-shared.h"

#include "fg-format.h"
#include "fg-order-stats.h"

#define TICK_SPACING 96
#define MARKER_REACH 8
#define HITCH_MARK_SPACING 10
#define NARROWEST_LABEL 22

/* Labels round times in a row at @y, each with a line from @grid_top to @grid_bottom. */
void
fg_paint_ruler (FgCanvas *canvas, const FgAxis *axis, double y, double grid_top, double grid_bottom)
{
  double ns_per_pixel = (double) (axis->view.end_ns - axis->view.start_ns) / axis->width;
  g_autofree char *longest = fg_format_instant (axis->view.end_ns, (gint64) (ns_per_pixel * TICK_SPACING));
  double spacing = MAX (TICK_SPACING, fg_canvas_measure (canvas, longest) + 24);
  gint64 step_ns = (gint64) CLAMP (fg_round_step (ns_per_pixel * spacing), 1, 1e18);

  for (gint64 time_ns = axis->view.start_ns / step_ns * step_ns; time_ns < axis->view.end_ns;
       time_ns += step_ns)
    {
      double x = floor (fg_axis_to_x (axis, time_ns));
      g_autofree char *label = fg_format_instant (time_ns, step_ns);

      if (x < axis->left)
        continue;
      fg_canvas_fill (canvas, (FgBox){ x, grid_top, 1, grid_bottom - grid_top }, canvas->palette->grid);
      if (x + 4 + fg_canvas_measure (canvas, label) <= canvas->width)
        fg_canvas_write (canvas, label, (FgBox){ x + 4, y, canvas->width, canvas->row_height },
                         FG_ALIGN_START, canvas->palette->dim_text);
    }
}

static gsize
count_markers_before (const FgProfile *profile, gint64 time_ns)
{
  return fg_count_before (profile->markers, profile->n_markers, sizeof (FgMarker), time_ns);
}

/* A flag for each marker in a row at @y, with its name where there is room before the next. */
void
fg_paint_markers (FgCanvas *canvas, const FgProfile *profile, const FgAxis *axis, double y)
{
  gsize next = count_markers_before (profile, axis->view.start_ns);
  double used_to = axis->left; /* a marker at the right edge has its name before it */

  if (next > 0
      && profile->markers[next - 1].start_ns + profile->markers[next - 1].length_ns > axis->view.start_ns)
    next--;
  while (next < profile->n_markers && profile->markers[next].start_ns <= axis->view.end_ns)
    {
      const FgMarker *marker = &profile->markers[next];
      FgBox box = fg_axis_get_box (axis, marker->start_ns, marker->start_ns + marker->length_ns, y + 1,
                                   canvas->row_height - 2);
      gsize after_flag = count_markers_before (profile, fg_axis_to_time (axis, box.x + 3));

      next = MAX (next + 1, after_flag);
      double right = next < profile->n_markers
                         ? MIN (fg_axis_to_x (axis, profile->markers[next].start_ns), canvas->width)
                         : canvas->width;
      if (marker->length_ns > 0)
        fg_canvas_fill (canvas, box,
                        fg_color_mix (canvas->palette->background, canvas->palette->accent, 0.14));
      fg_canvas_fill (canvas, (FgBox){ box.x, box.y, 1, box.height }, canvas->palette->dim_text);
      if (right - box.x > 8)
        fg_canvas_fill_triangle (
            canvas, (const double[]){ box.x + 1, box.y, box.x + 7, box.y + 3.5, box.x + 1, box.y + 7 },
            canvas->palette->dim_text);
      if (right - box.x > 10 + NARROWEST_LABEL)
        used_to = box.x + 9
                  + fg_canvas_write (canvas, marker->name,
                                     (FgBox){ box.x + 9, y, right - box.x - 12, canvas->row_height },
                                     FG_ALIGN_START, canvas->palette->text);
      else if (right == canvas->width && box.x - used_to > 2 * NARROWEST_LABEL)
        fg_canvas_write (canvas, marker->name,
                         (FgBox){ used_to + 10, y, box.x - used_to - 14, canvas->row_height }, FG_ALIGN_END,
                         canvas->palette->text);
      used_to = MAX (used_to, box.x + 8);
    }
}

/* Returns: (transfer none) (nullable): the marker whose flag, label or span is at @x. */
const FgMarker *
fg_find_marker (const FgProfile *profile, const FgAxis *axis, double x)
{
  gsize count = count_markers_before (profile, fg_axis_to_time (axis, x + MARKER_REACH));
  const FgMarker *marker = count > 0 ? &profile->markers[count - 1] : NULL;

  if (marker == NULL)
    return NULL;
  return x <= MAX (fg_axis_to_x (axis, marker->start_ns) + TICK_SPACING,
                   fg_axis_to_x (axis, marker->start_ns + marker->length_ns))
             ? marker
             : NULL;
}

static gboolean
is_dimmed (const FgPaintState *state, guint32 symbol)
{
  return state->matches != NULL && !state->matches[symbol];
}

static FgColor
get_fill_color (const FgCanvas *canvas, const FgPaintState *state, guint32 symbol, FgColor color)
{
  return is_dimmed (state, symbol) ? fg_color_mix (canvas->palette->header, color, 0.12) : color;
}

static FgColor
get_focus_color (const FgCanvas *canvas)
{
  return canvas->palette->is_dark ? canvas->palette->text : canvas->palette->accent;
}

/* Returns: the colour that fg_paint_function() would give a box one pixel wide. */
FgColor
fg_get_thin_color (const FgCanvas *canvas, const FgPaintState *state, guint32 symbol, FgColor color)
{
  return symbol == state->focus ? get_focus_color (canvas) : get_fill_color (canvas, state, symbol, color);
}

/* One box of a flame chart or flame graph. @amount: (nullable): written at its right, if there is room */
void
fg_paint_function (FgCanvas *canvas, const FgPaintState *state, guint32 symbol, FgColor color, FgBox box,
                   const char *amount)
{
  FgColor text_color = is_dimmed (state, symbol) ? canvas->palette->dim_text : FG_BOX_TEXT_COLOR;

  box.height -= 1;
  if (box.width > 2)
    box.width -= 1;
  fg_canvas_fill (canvas, box, get_fill_color (canvas, state, symbol, color));
  if (symbol == state->focus)
    fg_canvas_outline (canvas, box, 2, get_focus_color (canvas));
  if (amount != NULL && box.width >= fg_canvas_measure (canvas, amount) + 3 * NARROWEST_LABEL)
    box.width -= 4
                 + fg_canvas_write (canvas, amount, (FgBox){ box.x, box.y, box.width - 4, box.height },
                                    FG_ALIGN_END, text_color);
  if (box.width >= NARROWEST_LABEL)
    fg_canvas_write_name (canvas, state->scope->profile->symbols[symbol].name,
                          (FgBox){ box.x + 4, box.y, box.width - 6, box.height }, text_color);
}

/* A diamond at @y for each hitch, or for the first of several that would overlap. */
void
fg_paint_hitch_marks (FgCanvas *canvas, const FgPaintState *state, const FgAxis *axis, double y,
                      FgColor color)
{
  double last_x = -INFINITY;

  for (guint i = 0; state->overview != NULL && i < state->overview->hitches->len; i++)
    {
      const FgFrame *frame =
          &state->scope->frames->frames[g_array_index (state->overview->hitches, FgHitch, i).frame];
      FgBox box = fg_axis_get_box (axis, frame->start_ns, frame->end_ns, 0, 0);
      double x = box.x + MIN (box.width / 2, 8);

      if (!fg_range_touches (axis->view, frame->start_ns, frame->end_ns) || x < last_x + HITCH_MARK_SPACING)
        continue;
      last_x = x;
      for (int ring = 1; ring >= 0; ring--)
        for (int side = -1; side <= 1; side += 2)
          fg_canvas_fill_peak (canvas, x, y, side * (5 + ring),
                               ring > 0 ? canvas->palette->background : color);
    }
}
