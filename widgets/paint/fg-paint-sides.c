#include "fg-paint-sides.h"

#include <glib/gi18n.h>

#define KEY_WIDTH 16
#define BAR_KEY_SIZE 9
#define KEY_GAP 4
#define ENTRY_GAP 10

/* Strokes the current path. */
void
fg_stroke_side (FgCanvas *canvas, FgSide side, double line_width, double alpha)
{
  gboolean is_base = side == FG_SIDE_BASE;

  fg_canvas_set_color (canvas, is_base ? canvas->palette->text : canvas->palette->accent, alpha);
  cairo_set_dash (canvas->cr, (const double[]){ 3, 2 }, is_base ? 2 : 0, 0);
  cairo_set_line_width (canvas->cr, line_width);
  cairo_stroke (canvas->cr);
  cairo_set_dash (canvas->cr, NULL, 0, 0);
}

/* Returns: (transfer full) */
static char *
dup_label (FgSide side, guint n_runs)
{
  if (n_runs <= 1)
    return g_strdup (side == FG_SIDE_BASE ? _ ("Before") : _ ("After"));
  if (side == FG_SIDE_BASE)
    return g_strdup_printf (ngettext ("Before, %u run", "Before, %u runs", n_runs), n_runs);
  return g_strdup_printf (ngettext ("After, %u run", "After, %u runs", n_runs), n_runs);
}

/* @n_runs: by FgSide */
double
fg_measure_sides_legend (FgCanvas *canvas, const guint n_runs[2])
{
  double width = 0;

  for (FgSide side = FG_SIDE_BASE; side <= FG_SIDE_NEW; side++)
    {
      g_autofree char *label = dup_label (side, n_runs[side]);

      width += KEY_WIDTH + KEY_GAP + fg_canvas_measure (canvas, label) + ENTRY_GAP;
    }
  return width;
}

/* @has_bars: the first new run is drawn as bars, and only the others as lines */
void
fg_paint_sides_legend (FgCanvas *canvas, FgBox box, const guint n_runs[2], gboolean has_bars)
{
  double middle = box.y + floor (box.height / 2);

  for (FgSide side = FG_SIDE_BASE; side <= FG_SIDE_NEW; side++)
    {
      g_autofree char *label = dup_label (side, n_runs[side]);
      gboolean shows_bar = has_bars && side == FG_SIDE_NEW;

      if (shows_bar)
        fg_canvas_fill (
            canvas,
            (FgBox){ floor (box.x) + KEY_WIDTH - BAR_KEY_SIZE, middle - 4, BAR_KEY_SIZE, BAR_KEY_SIZE },
            canvas->palette->grades[0]);
      if (!shows_bar || n_runs[side] > 1)
        {
          cairo_move_to (canvas->cr, box.x, middle + 0.5);
          cairo_rel_line_to (canvas->cr, KEY_WIDTH, 0);
          fg_stroke_side (canvas, side, 1, 1);
        }
      box.x += KEY_WIDTH + KEY_GAP;
      box.x += fg_canvas_write (canvas, label, box, FG_ALIGN_START, canvas->palette->dim_text) + ENTRY_GAP;
    }
}
