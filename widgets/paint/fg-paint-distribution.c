#include "fg-paint-distribution.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-order-stats.h"
#include "fg-paint-sides.h"

#define N_BINS 48
#define AXIS_WIDTH 58
/* The percentile axis is logarithmic (90%, 99%, 99.9%), since the tail is what stutters. */
#define NINES 3

static void
count_bins (const FgDistribution *lengths, double high_ns, double shares[N_BINS])
{
  for (gsize bin = 0, first = 0, end = 0; bin < N_BINS; bin++, first = end)
    {
      for (gsize high = lengths->count; end < high;)
        {
          gsize middle = end + (high - end) / 2;

          if ((gsize) CLAMP (lengths->sorted_ns[middle] / high_ns * N_BINS, 0, N_BINS - 1) <= bin)
            end = middle + 1;
          else
            high = middle;
        }
      shares[bin] = end > first ? (double) (end - first) / (double) lengths->count : 0;
    }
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
  double row_share = row / fmax (plot.height, 1);
  /* A low plot packs its labels closer so as to have three, but never so close that they overprint. */
  double step = fg_round_step (high * fmax (fmin (1.3 * row_share, 0.5), 0.8 * row_share));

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

/* What both charts show. */
typedef struct
{
  const FgDistribution *own;
  const FgRunLengths *others;
  guint n_others;
  double high_ns;
} Runs;

/* At the right of the title's row, if the title leaves room. */
static void
paint_legend (FgCanvas *canvas, FgBox box, const Runs *runs, const char *title, gboolean has_bars)
{
  guint n_runs[] = { [FG_SIDE_BASE] = 0, [FG_SIDE_NEW] = 1 };

  for (guint i = 0; i < runs->n_others; i++)
    n_runs[runs->others[i].side]++;
  if (n_runs[FG_SIDE_BASE] == 0)
    return;

  double room = box.width - fg_canvas_measure (canvas, title) - 16;
  if (fg_measure_sides_legend (canvas, n_runs) > room)
    n_runs[FG_SIDE_BASE] = n_runs[FG_SIDE_NEW] = 1;

  double width = fg_measure_sides_legend (canvas, n_runs);
  if (width <= room)
    fg_paint_sides_legend (canvas, (FgBox){ box.x + box.width - width, box.y + 2, width, canvas->row_height },
                           n_runs, has_bars);
}

static gboolean
is_longer (const FgDistribution *lengths, double high_ns)
{
  return lengths->count > 0 && lengths->sorted_ns[lengths->count - 1] > high_ns;
}

static double
find_largest_share (const FgDistribution *lengths, double high_ns)
{
  double shares[N_BINS];
  double most = 0;

  count_bins (lengths, high_ns, shares);
  for (gsize i = 0; i < N_BINS; i++)
    most = MAX (most, shares[i]);
  return most;
}

/* A bin that is not empty has a minimum height, so that one slow frame in thousands is visible. */
static double
get_bin_height (FgBox plot, double share, double most)
{
  return share > 0 ? MAX (3, plot.height * share / most) : 0;
}

static void
paint_histogram (FgCanvas *canvas, FgBox box, const Runs *runs, const char *title)
{
  double most = find_largest_share (runs->own, runs->high_ns);
  gboolean has_more = is_longer (runs->own, runs->high_ns);

  for (guint run = 0; run < runs->n_others; run++)
    {
      most = fmax (most, find_largest_share (&runs->others[run].lengths, runs->high_ns));
      has_more |= is_longer (&runs->others[run].lengths, runs->high_ns);
    }

  FgBox plot = paint_frame (canvas, box, title);
  double bottom = plot.y + plot.height;
  double step = plot.width / N_BINS;
  double shares[N_BINS];
  paint_legend (canvas, box, runs, title, TRUE);
  paint_levels (canvas, plot, most, format_share);
  paint_lengths (canvas, plot, runs->high_ns, has_more);
  count_bins (runs->own, runs->high_ns, shares);
  for (guint i = 0; i < N_BINS; i++)
    {
      double height = get_bin_height (plot, shares[i], most);

      fg_canvas_fill (canvas, (FgBox){ plot.x + i * step, bottom - height, MAX (step - 1, 1), height },
                      canvas->palette->grades[0]);
    }
  for (guint run = 0; run < runs->n_others; run++)
    {
      count_bins (&runs->others[run].lengths, runs->high_ns, shares);
      for (guint i = 0; i < N_BINS && runs->others[run].lengths.count > 0; i++)
        {
          cairo_line_to (canvas->cr, plot.x + i * step, bottom - get_bin_height (plot, shares[i], most));
          cairo_rel_line_to (canvas->cr, step, 0);
        }
      fg_stroke_side (canvas, runs->others[run].side, 1, 1);
    }
}

static void
trace_percentiles (FgCanvas *canvas, FgBox plot, const FgDistribution *lengths, double high_ns)
{
  for (int x = 0; x <= plot.width && lengths->count > 0; x++)
    {
      double length_ns =
          fg_quantile (lengths->sorted_ns, lengths->count, 1 - pow (10, -NINES * x / plot.width));

      cairo_line_to (canvas->cr, plot.x + x, plot.y + plot.height * (1 - length_ns / high_ns));
    }
}

static void
paint_percentiles (FgCanvas *canvas, FgBox box, const Runs *runs)
{
  FgBox plot = paint_frame (canvas, box, _ ("Percentiles"));
  double bottom = plot.y + plot.height;
  static const double marks[] = { 90, 99, 99.9 };

  paint_legend (canvas, box, runs, _ ("Percentiles"), FALSE);
  paint_levels (canvas, plot, runs->high_ns, fg_format_duration);
  for (guint i = 0; i < NINES; i++)
    {
      double x = plot.x + plot.width * (i + 1) / NINES;

      fg_canvas_fill (canvas, (FgBox){ x, plot.y, 1, plot.height }, canvas->palette->grid);
      label (canvas, g_strdup_printf ("%g%%", marks[i]),
             (FgBox){ x - 24 - (i + 1 == NINES ? 16 : 0), bottom + 2, 48, canvas->row_height },
             i + 1 == NINES ? FG_ALIGN_END : FG_ALIGN_CENTER);
    }
  for (guint run = 0; run < runs->n_others; run++)
    {
      trace_percentiles (canvas, plot, &runs->others[run].lengths, runs->high_ns);
      fg_stroke_side (canvas, runs->others[run].side, 1, 1);
    }
  trace_percentiles (canvas, plot, runs->own, runs->high_ns);
  fg_stroke_side (canvas, FG_SIDE_NEW, 2, 1);
}

/* @others: (nullable) (element-type FgRunLengths) */
void
fg_paint_distribution (FgCanvas *canvas, const FgDistribution *lengths, const GArray *others,
                       const char *title)
{
  Runs runs = { .own = lengths };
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
  double high_ns = fmax (fg_quantile (lengths->sorted_ns, lengths->count, end), 1);
  if (others != NULL)
    {
      runs.others = (const FgRunLengths *) (gconstpointer) others->data;
      runs.n_others = others->len;
    }
  for (guint i = 0; i < runs.n_others; i++)
    high_ns =
        fmax (high_ns, fg_quantile (runs.others[i].lengths.sorted_ns, runs.others[i].lengths.count, end));

  double step_ns = fg_round_step (high_ns / 10);
  runs.high_ns = ceil (high_ns / step_ns) * step_ns;
  paint_histogram (canvas, half, &runs, title);
  if (is_wide)
    half.x = half.width;
  else
    half.y = half.height;
  paint_percentiles (canvas, half, &runs);
}
