/* The percentile curves of a study: a faint one for each run, and a strong one for each group's mean. */
#include <glib/gi18n.h>

#include "fg-axis.h"
#include "fg-format.h"
#include "fg-order-stats.h"
#include "fg-paint-study-private.h"

/* The axis is logarithmic (90%, 99%, 99.9%), since the tail is what stutters. */
#define NINES 3
#define N_POINTS 150
#define MAX_TICKS 10
#define SWATCH_WIDTH 22

/* @position: from 0 to 1 along the axis */
static double
get_cost_ns (const FgStudyRun *run, double position)
{
  return fg_quantile (run->costs.sorted_ns, run->costs.count, 1 - pow (10, -NINES * position));
}

/* Dashes tell groups apart where colours do not. */
static void
stroke_group (FgCanvas *canvas, const FgStudy *study, guint group)
{
  static const double dashes[][2] = { { 0, 0 }, { 7, 3 }, { 2, 2 } };
  guint style = group % G_N_ELEMENTS (dashes);

  fg_canvas_set_color (canvas, fg_study_get_group_color (study, group, canvas->palette), 1);
  cairo_set_dash (canvas->cr, dashes[style], style > 0 ? 2 : 0, 0);
  cairo_set_line_width (canvas->cr, 2.2);
  cairo_stroke (canvas->cr);
  cairo_set_dash (canvas->cr, NULL, 0, 0);
}

static void
stroke_run (FgCanvas *canvas, FgColor color)
{
  fg_canvas_set_color (canvas, color, 0.45);
  cairo_set_line_width (canvas->cr, 1);
  cairo_stroke (canvas->cr);
}

/* Traces the mean curve of @runs; nothing if one of them has no frames. */
static void
trace_mean (FgCanvas *canvas, FgBox plot, double high_ns, gpointer const *runs, guint n_runs)
{
  cairo_new_path (canvas->cr);
  for (guint point = 0; point <= N_POINTS; point++)
    {
      double position = (double) point / N_POINTS;
      double mean_ns = 0;

      for (guint i = 0; i < n_runs; i++)
        mean_ns += get_cost_ns (runs[i], position) / n_runs;
      if (!isnan (mean_ns))
        cairo_line_to (canvas->cr, plot.x + plot.width * position,
                       plot.y + plot.height * (1 - mean_ns / high_ns));
    }
}

/* The legend flows over as many lines as it needs. Returns: its height. */
static double
flow_legend (FgCanvas *canvas, FgBox box, const FgStudy *study, gboolean paints)
{
  guint n_groups = study->groups->len;
  double x = 0;
  double y = 0;

  for (guint i = 0; i < n_groups + (study->runs->len > n_groups); i++)
    {
      g_autofree char *text =
          fg_escape_controls (i < n_groups ? fg_study_get_group (study, i)->label : _ ("One run"));
      double width = fmin (SWATCH_WIDTH + 5 + fg_canvas_measure (canvas, text), box.width);

      if (x + width > box.width)
        {
          x = 0;
          y += canvas->row_height;
        }
      if (paints)
        {
          cairo_move_to (canvas->cr, box.x + x, floor (box.y + y + canvas->row_height / 2) + 0.5);
          cairo_rel_line_to (canvas->cr, SWATCH_WIDTH, 0);
          if (i < n_groups)
            stroke_group (canvas, study, i);
          else
            stroke_run (canvas, canvas->palette->text);
          fg_canvas_write (canvas, text,
                           (FgBox){ box.x + x + SWATCH_WIDTH + 5, box.y + y, width - SWATCH_WIDTH - 4,
                                    canvas->row_height },
                           FG_ALIGN_START, canvas->palette->dim_text);
        }
      x += width + 15;
    }
  return y + canvas->row_height;
}

static void
paint_axes (FgCanvas *canvas, FgBox box, FgBox plot, double high_ns)
{
  static const double marks[] = { 0, 50, 90, 95, 99, 99.9 };
  const FgPalette *palette = canvas->palette;
  double row = canvas->row_height;
  double step_ns = fg_round_step (high_ns * CLAMP (1.5 * row / plot.height, 1.0 / MAX_TICKS, 0.5));
  double free_x = box.x;

  for (guint i = 0; i * step_ns <= high_ns * 1.001; i++)
    {
      double y = floor (plot.y + plot.height * (1 - i * step_ns / high_ns));
      g_autofree char *text = fg_study_dup_tick (i * step_ns / 1e6, step_ns / 1e6, "ms");

      fg_canvas_fill (canvas, (FgBox){ plot.x - 3, y, plot.width + 3, 1 }, palette->grid);
      fg_canvas_write (canvas, text, (FgBox){ box.x, y - row / 2, plot.x - box.x - 6, row }, FG_ALIGN_END,
                       palette->dim_text);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      double x = floor (plot.x - plot.width * log10 (1 - marks[i] / 100) / NINES);
      g_autofree char *text = g_strdup_printf ("%g%%", marks[i]);
      double width = fg_canvas_measure (canvas, text) + 4;
      double left = fmin (x - width / 2, box.x + box.width - width);

      if (left < free_x)
        continue;
      fg_canvas_fill (canvas, (FgBox){ x, plot.y, 1, plot.height + 3 }, palette->grid);
      fg_canvas_write (canvas, text, (FgBox){ left, plot.y + plot.height + 2, width, row }, FG_ALIGN_CENTER,
                       palette->dim_text);
      free_x = left + width;
    }
  fg_canvas_write (canvas, _ ("Share of frames that took no longer"),
                   (FgBox){ plot.x, plot.y + plot.height + row, plot.width, row }, FG_ALIGN_CENTER,
                   palette->dim_text);
}

void
fg_paint_study_percentiles (FgCanvas *canvas, FgBox box, const FgStudy *study)
{
  double row = canvas->row_height;
  double legend_height = fmin (flow_legend (canvas, box, study, FALSE), box.height / 2);
  double high_ns = 1;

  for (guint i = 0; i < study->runs->len; i++)
    high_ns = fmax (high_ns, get_cost_ns (fg_study_get_run (study, i), 1));
  high_ns = ceil (high_ns / fg_round_step (high_ns / 10)) * fg_round_step (high_ns / 10);

  g_autofree char *widest = fg_study_dup_tick (high_ns / 1e6, high_ns / 1e6 / MAX_TICKS, "ms");
  double left = fg_canvas_measure (canvas, widest) + 14;
  FgBox plot = { box.x + left, box.y + 1.5 * row, fmax (box.width - left - 8, 10),
                 fmax (box.height - legend_height - 3.7 * row, 10) };

  fg_canvas_write (canvas, _ (fg_study_get_run (study, 0)->scope->frames->words->cost_title),
                   (FgBox){ box.x, box.y, box.width, row }, FG_ALIGN_START, canvas->palette->dim_text);
  paint_axes (canvas, box, plot, high_ns);
  for (guint i = 0; i < study->runs->len; i++)
    {
      guint group = fg_study_get_run (study, i)->group;

      if (fg_study_get_group (study, group)->runs->len == 1)
        continue;
      trace_mean (canvas, plot, high_ns, &study->runs->pdata[i], 1);
      stroke_run (canvas, fg_study_get_group_color (study, group, canvas->palette));
    }
  for (guint i = 0; i < study->groups->len; i++)
    {
      const GPtrArray *runs = fg_study_get_group (study, i)->runs;

      trace_mean (canvas, plot, high_ns, runs->pdata, runs->len);
      stroke_group (canvas, study, i);
    }
  flow_legend (canvas, (FgBox){ box.x, box.y + box.height - legend_height, box.width, legend_height }, study,
               TRUE);
}
