#include "fg-paint-distribution.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-order-stats.h"

#define N_BINS 48
#define AXIS_WIDTH 58
/* The percentile axis is logarithmic (90%, 99%, 99.9%), since the tail is what stutters. */
#define NINES 3

static void
count_bins (const FgDistribution *lengths, double high_ns, double shares[N_BINS])
{
  for (gsize i = 0; i < N_BINS; i++)
    shares[i] = 0;
  for (gsize i = 0; i < lengths->count; i++)
    shares[(gsize) CLAMP (lengths->sorted_ns[i] / high_ns * N_BINS, 0, N_BINS - 1)] +=
        1 / (double) lengths->count;
}

static void
label (FgCanvas *canvas, char *text, FgBox box, FgAlign align)
{
  fg_canvas_write (canvas, text, box, align, canvas->palette->dim_text);
  g_free (text);
}

/* Returns: the plot's part of @box, below @title and within the axes. */
static FgBox
paint_frame (FgCanvas *canvas, FgBox box, const char *title)
{
  double row = canvas->row_height;
  FgBox plot = { box.x + AXIS_WIDTH, box.y + row + 10, box.width - AXIS_WIDTH - 10,
                 box.height - 2 * row - 12 };

  fg_canvas_write (canvas, title, (FgBox){ box.x + 8, box.y + 2, box.width - 12, row }, FG_ALIGN_START,
                   canvas->palette->text);
  fg_canvas_fill (canvas, (FgBox){ plot.x - 1, plot.y, 1, plot.height }, canvas->palette->grid);
  return plot;
}

static char *
format_share (double share)
{
  return fg_format_amount (round (1000 * share) / 10, "%");
}

/* Labels round values from 0 to @high up the side of @plot, each with a grid line. */
static void
paint_levels (FgCanvas *canvas, FgBox plot, double high, char *(*format) (double value))
{
  double row = canvas->row_height;
  double step = fg_round_step (high * fmin (1.3 * row / plot.height, 0.5));

  for (guint i = 0; i * step <= high * 1.001; i++)
    {
      double y = floor (plot.y + plot.height * (1 - i * step / high));

      fg_canvas_fill (canvas, (FgBox){ plot.x - 3, y, plot.width + 3, 1 }, canvas->palette->grid);
      label (canvas, format (i * step), (FgBox){ plot.x - AXIS_WIDTH, y - row / 2, AXIS_WIDTH - 5, row },
             FG_ALIGN_END);
    }
}

/* Labels round lengths below @plot. @has_more: the last bin also holds what is longer than @high_ns */
static void
paint_lengths (FgCanvas *canvas, FgBox plot, double high_ns, gboolean has_more)
{
  g_autofree char *high = fg_format_duration (high_ns);
  double room = fg_canvas_measure (canvas, high) + 16;
  double step_ns = fg_round_step (high_ns * room / fmax (plot.width, room));
  FgBox row = { plot.x, plot.y + plot.height + 2, plot.width, canvas->row_height };

  label (canvas, g_strconcat (high, has_more ? "+" : "", NULL), row, FG_ALIGN_END);
  for (guint i = 0; i * step_ns < high_ns; i++)
    {
      double x = floor (plot.x + plot.width * i * step_ns / high_ns);

      fg_canvas_fill (canvas, (FgBox){ x - 1, plot.y, 1, plot.height + 4 }, canvas->palette->grid);
      if (x + 1.4 * room <= plot.x + plot.width)
        label (canvas, fg_format_duration (i * step_ns), (FgBox){ x - room / 2, row.y, room, row.height },
               FG_ALIGN_CENTER);
    }
}

static void
stroke (FgCanvas *canvas, gboolean is_base)
{
  fg_canvas_set_color (canvas, is_base ? canvas->palette->text : canvas->palette->accent, 1);
  cairo_set_dash (canvas->cr, (const double[]){ 3, 2 }, is_base ? 2 : 0, 0);
  cairo_set_line_width (canvas->cr, is_base ? 1 : 2);
  cairo_stroke (canvas->cr);
}

static void
paint_histogram (FgCanvas *canvas, FgBox box, const FgDistribution *both[2], double high_ns,
                 const char *title)
{
  double shares[2][N_BINS];
  double most = 0;

  for (gsize side = 0; side < 2; side++)
    {
      count_bins (both[side], high_ns, shares[side]);
      for (gsize i = 0; i < N_BINS; i++)
        most = MAX (most, shares[side][i]);
    }

  FgBox plot = paint_frame (canvas, box, title);
  double bottom = plot.y + plot.height;
  double step = plot.width / N_BINS;
  paint_levels (canvas, plot, most, format_share);
  paint_lengths (canvas, plot, high_ns, both[0]->sorted_ns[both[0]->count - 1] > high_ns);
  for (guint i = 0; i < N_BINS; i++)
    {
      /* A bin that is not empty has a minimum height, so that one slow frame in thousands is visible. */
      double height = shares[0][i] > 0 ? MAX (3, plot.height * shares[0][i] / most) : 0;

      fg_canvas_fill (canvas, (FgBox){ plot.x + i * step, bottom - height, MAX (step - 1, 1), height },
                      canvas->palette->grades[0]);
    }
  for (guint i = 0; i < N_BINS && both[1]->count > 0; i++)
    {
      cairo_line_to (canvas->cr, plot.x + i * step, bottom - plot.height * shares[1][i] / most);
      cairo_rel_line_to (canvas->cr, step, 0);
    }
  stroke (canvas, TRUE);
}

static void
paint_percentiles (FgCanvas *canvas, FgBox box, const FgDistribution *both[2], double high_ns)
{
  FgBox plot = paint_frame (canvas, box,
                            both[1]->count > 0 ? _ ("Percentiles (dashed: baseline)") : _ ("Percentiles"));
  double bottom = plot.y + plot.height;
  static const double marks[] = { 90, 99, 99.9 };

  paint_levels (canvas, plot, high_ns, fg_format_duration);
  for (guint i = 0; i < NINES; i++)
    {
      double x = plot.x + plot.width * (i + 1) / NINES;

      fg_canvas_fill (canvas, (FgBox){ x, plot.y, 1, plot.height }, canvas->palette->grid);
      label (canvas, g_strdup_printf ("%g%%", marks[i]),
             (FgBox){ x - 24 - (i + 1 == NINES ? 16 : 0), bottom + 2, 48, canvas->row_height },
             i + 1 == NINES ? FG_ALIGN_END : FG_ALIGN_CENTER);
    }
  for (gsize side = 0; side < 2 && both[side]->count > 0; side++)
    {
      for (int x = 0; x <= plot.width; x++)
        cairo_line_to (canvas->cr, plot.x + x,
                       bottom
                           - plot.height
                                 * fg_quantile (both[side]->sorted_ns, both[side]->count,
                                                1 - pow (10, -NINES * x / plot.width))
                                 / high_ns);
      stroke (canvas, side == 1);
    }
}

/* @base may be empty. */
void
fg_paint_distribution (FgCanvas *canvas, const FgDistribution *lengths, const FgDistribution *base,
                       const char *title)
{
  const FgDistribution *both[] = { lengths, base };
  gboolean is_wide = canvas->width > 1.3 * canvas->height && canvas->width >= 400;
  FgBox half = { 0, 0, is_wide ? floor (canvas->width / 2) : canvas->width,
                 is_wide ? canvas->height : floor (canvas->height / 2) };

  if (lengths->count == 0 || half.height < 3.5 * canvas->row_height)
    {
      fg_canvas_write_message (canvas, lengths->count == 0 ? _ ("Nothing to measure in the selection")
                                                           : _ ("Too little room for the histogram"));
      return;
    }

  /* One huge outlier would squeeze the rest into a bin, so the last bin takes all beyond the curve's end. */
  double end = 1 - pow (10, -NINES);
  double high_ns = fmax (fmax (fg_quantile (lengths->sorted_ns, lengths->count, end),
                               fg_quantile (base->sorted_ns, base->count, end)),
                         1);
  double step_ns = fg_round_step (high_ns / 10);
  high_ns = ceil (high_ns / step_ns) * step_ns;
  paint_histogram (canvas, half, both, high_ns, title);
  if (is_wide)
    half.x = half.width;
  else
    half.y = half.height;
  paint_percentiles (canvas, half, both, high_ns);
}
