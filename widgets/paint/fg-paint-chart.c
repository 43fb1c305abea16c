#include "fg-paint-chart.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"
#include "fg-order-stats.h"

#define CHIP_LINE 16
#define CHIP_GAP 14
#define WIDEST_CHIP 240
#define PLOT_MARGIN 3

/* A CPU or memory panel with every line off keeps its legend, so that they can be switched on again. */
static gboolean
has_legend (const GArray *panels, guint index)
{
  const FgChartPanel *panel = &g_array_index (panels, FgChartPanel, index);

  return panel->has_lines || index == 0 || (panel->role != FG_ROLE_OTHER && panel[-1].role != panel->role);
}

/* Returns: the chart's height if each plot has @plot_height. */
double
fg_chart_measure (const GArray *panels, double row_height, double plot_height)
{
  double height = 0;

  for (guint i = 0; i < panels->len; i++)
    height += (has_legend (panels, i) ? row_height + 1 : 0)
              + g_array_index (panels, FgChartPanel, i).n_wraps * row_height
              + (g_array_index (panels, FgChartPanel, i).has_lines ? plot_height : 0);
  return MAX (height, row_height + 1);
}

static gsize
count_points_until (const FgCounter *counter, gint64 time_ns)
{
  return fg_count_before (counter->points, counter->n_points, sizeof (FgPoint), time_ns + 1);
}

/* Clock jitter leaves small spaces between intervals, which do not count as gaps. */
static gboolean
is_gap_after (const FgPoint *point, gint64 time_ns)
{
  return isnan (point->value)
         || (point->length_ns > 0 && time_ns - point->time_ns - point->length_ns > point->length_ns / 2);
}

/* Returns: the latest value at @time_ns; NAN in a gap. */
double
fg_counter_get_value_at (const FgCounter *counter, gint64 time_ns)
{
  gsize count = count_points_until (counter, time_ns);

  return count == 0 || is_gap_after (&counter->points[count - 1], time_ns) ? (double) NAN
                                                                           : counter->points[count - 1].value;
}

typedef struct
{
  FgAxis axis;
  double top;
  double height;
  double low;
  double high;
} Plot;

/* The points in view, and one more on each side. */
static gsize
find_points (const FgCounter *counter, FgRange view, gsize *first)
{
  gsize until_end = count_points_until (counter, view.end_ns);

  *first = count_points_until (counter, view.start_ns);
  if (*first > 0)
    (*first)--;
  return MIN (until_end + 1, counter->n_points);
}

/* Loads and rates are read against zero. From zero, a leak or a falling clock would be a flat line. */
static gboolean
starts_at_zero (const FgChartPanel *panel)
{
  static const char *const units[] = { "%", "/s", "bytes", NULL };

  return panel->role == FG_ROLE_CPU || (panel->role == FG_ROLE_OTHER && g_strv_contains (units, panel->unit));
}

/* Widens the range to round figures, by less than half. A load a hair over 100% is a rounding error. */
static void
round_scale (Plot *plot, const char *unit)
{
  if (strcmp (unit, "%") == 0 && plot->high < 100.5)
    plot->high = MIN (plot->high, 100);

  double step = fg_round_step ((plot->high - plot->low) / 10);
  if (!isnormal (step))
    return;
  plot->low = floor (plot->low / step) * step;
  plot->high = ceil (plot->high / step) * step;
}

static void
choose_scale (Plot *plot, const FgChartPanel *panel)
{
  plot->low = starts_at_zero (panel) ? 0 : (double) INFINITY;
  plot->high = -INFINITY;
  for (guint i = 0; i < panel->series->len; i++)
    {
      const FgChartSeries *series = &g_array_index (panel->series, FgChartSeries, i);
      gsize first = 0;
      gsize end = series->is_shown ? find_points (series->counter, plot->axis.view, &first) : 0;

      for (gsize k = first; k < end; k++)
        {
          double value = series->counter->points[k].value;

          if (G_UNLIKELY (value < plot->low || value > plot->high) && isfinite (value))
            {
              plot->low = MIN (plot->low, value);
              plot->high = MAX (plot->high, value);
            }
        }
    }
  if (isinf (plot->high))
    plot->low = plot->high = 0;
  if (plot->high > plot->low && panel->role != FG_ROLE_MEMORY)
    round_scale (plot, panel->unit);
  if (!(plot->high > plot->low))
    plot->high = plot->low + MAX (fabs (plot->low) / 10, 1);
}

typedef struct
{
  FgColor color;
  int dash;
  int gap;
} Pen;

static Pen
choose_pen (const FgCanvas *canvas, const FgChartSeries *series)
{
  static const FgColor colors[2][6] = { { 0x1c71d8, 0x813d9c, 0x1b8a6b, 0x5e5c64, 0x8c7b00, 0xc2499c },
                                        { 0x78aeed, 0xdc8add, 0x57e3b0, 0xc0bfbc, 0xe0d46a, 0xff9ad5 } };
  static const int dashes[][2] = { { 1, 0 }, { 5, 2 }, { 1, 0 }, { 2, 2 }, { 8, 3 } };
  const int *dash = dashes[series->style % G_N_ELEMENTS (dashes)];
  FgColor color = colors[canvas->palette->is_dark][series->style % G_N_ELEMENTS (colors[0])];

  return (Pen){ fg_color_mix (color, canvas->palette->background, series->is_shown ? 0 : 0.7), dash[0],
                dash[1] };
}

/* Lines are made of boxes, which cost a small part of what a stroked path does. */
static void
paint_horizontal (FgCanvas *canvas, const Pen *pen, int left, int right, double y)
{
  int period = pen->dash + pen->gap;

  if (pen->gap == 0)
    fg_canvas_fill (canvas, (FgBox){ left, y - 1, right - left, 2 }, pen->color);
  for (int x = left - left % period; pen->gap > 0 && x < right; x += period)
    fg_canvas_fill (canvas, (FgBox){ MAX (x, left), y - 1, MIN (x + pen->dash, right) - MAX (x, left), 2 },
                    pen->color);
}

static double
to_y (const Plot *plot, double value)
{
  double depth = (plot->high / 2 - value / 2) / (plot->high / 2 - plot->low / 2);

  /* With extreme values, depth may be NAN. */
  return plot->top + PLOT_MARGIN + (plot->height - 2 * PLOT_MARGIN) * (depth > 0 ? MIN (depth, 1) : 0);
}

static double
to_x (const Plot *plot, gint64 time_ns)
{
  double x = fg_axis_to_x (&plot->axis, time_ns);

  return CLAMP (x, plot->axis.left, plot->axis.left + plot->axis.width);
}

/* Draws a step line, as each value holds until the next. A pixel column gets its lowest and highest, so no
 * spike is lost. */
static void
paint_line (FgCanvas *canvas, const Plot *plot, const FgChartSeries *series)
{
  const FgPoint *points = series->counter->points;
  Pen pen = choose_pen (canvas, series);
  gsize next = 0;
  gsize end = find_points (series->counter, plot->axis.view, &next);
  double before = NAN; /* the value that the line comes from */

  for (; next < end && points[next].time_ns <= plot->axis.view.end_ns; next++)
    {
      if (!isfinite (points[next].value))
        continue;

      int x = (int) to_x (plot, points[next].time_ns);
      gint64 column_end_ns = fg_axis_to_time (&plot->axis, x + 1);
      double low = before < points[next].value ? before : points[next].value;
      double high = before > points[next].value ? before : points[next].value;
      for (; next + 1 < end && points[next + 1].time_ns < column_end_ns && isfinite (points[next + 1].value);
           next++)
        {
          low = MIN (low, points[next + 1].value);
          high = MAX (high, points[next + 1].value);
        }

      const FgPoint *last = &points[next];
      gboolean continues = next + 1 < series->counter->n_points && !is_gap_after (last, last[1].time_ns);
      int end_x = (int) to_x (plot, continues ? last[1].time_ns : last->time_ns + last->length_ns);
      double top = to_y (plot, high);
      double y = to_y (plot, last->value);
      if (high > low)
        fg_canvas_fill (canvas, (FgBox){ x, top - 1, 1, to_y (plot, low) - top + 2 }, pen.color);
      paint_horizontal (canvas, &pen, x, end_x, y);
      /* A lone point could fall between two dashes. */
      if (!continues && end_x < x + 2 + pen.gap)
        fg_canvas_fill (canvas, (FgBox){ x, y - 1, 2, 2 }, pen.color);
      before = continues && isfinite (last[1].value) ? last->value : (double) NAN;
    }
}

static void
paint_plot (FgCanvas *canvas, Plot *plot, const FgChartPanel *panel)
{
  choose_scale (plot, panel);

  g_autofree char *high = fg_format_axis_amount (plot->high, panel->unit);
  g_autofree char *low = fg_format_axis_amount (plot->low, panel->unit);
  FgBox label = { 0, plot->top - 3, plot->axis.left - 6, canvas->row_height };
  fg_canvas_write (canvas, high, label, FG_ALIGN_END, canvas->palette->dim_text);
  label.y = plot->top + plot->height - canvas->row_height + 2;
  /* In a low plot the two labels would overprint. */
  if (plot->height >= 2 * canvas->row_height - 10)
    fg_canvas_write (canvas, low, label, FG_ALIGN_END, canvas->palette->dim_text);
  fg_canvas_fill (canvas, (FgBox){ plot->axis.left - 1, plot->top, 1, plot->height }, canvas->palette->grid);
  for (guint i = panel->series->len; i-- > 0;)
    if (g_array_index (panel->series, FgChartSeries, i).is_shown)
      paint_line (canvas, plot, &g_array_index (panel->series, FgChartSeries, i));
}

/* Returns: (transfer full) (nullable): what to say of a series that keeps growing. */
static char *
dup_badge (const FgPaintState *state, const FgCounter *counter)
{
  const FgLeak *leak = state->overview != NULL ? g_hash_table_lookup (state->overview->leaks, counter) : NULL;

  if (leak == NULL)
    return NULL;
  if (isnan (leak->growth_per_min))
    return g_strdup (leak->verdict == FG_LEAK_LIKELY ? C_ ("keyword", "likely leak")
                                                     : C_ ("keyword", "growing"));

  g_autofree char *rate = fg_format_axis_amount (leak->growth_per_min, counter->unit);
  return g_strdup_printf (
      /* Translators: an amount, such as "36 MiB" */
      leak->verdict == FG_LEAK_LIKELY ? _ ("likely leak, +%s/min") : _ ("growing, +%s/min"), rate);
}

static const char *
get_title (const FgChartPanel *panel)
{
  static const char *const titles[][2] = {
    /* Translators: this and the next few head a chart, and have room for about eight letters */
    { "/s", N_ ("Rates") },   { "bytes", N_ ("Bytes") }, { "°C", N_ ("Heat") },
    { "MHz", N_ ("Clocks") }, { "W", N_ ("Power") },
  };

  if (strcmp (panel->unit, "objects") == 0)
    return _ ("Objects");
  if (panel->role != FG_ROLE_OTHER)
    return panel->role == FG_ROLE_CPU ? _ ("CPU") : _ ("Memory");
  for (guint i = 0; i < panel->series->len; i++)
    if (g_array_index (panel->series, FgChartSeries, i).is_shown
        && g_array_index (panel->series, FgChartSeries, i).counter->is_gpu_load)
      return _ ("GPU");
  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    if (strcmp (panel->unit, titles[i][0]) == 0)
      return _ (titles[i][1]);
  return _ ("Other");
}

static double
measure_chip (FgCanvas *canvas, const FgCounter *counter)
{
  return fmin (fg_canvas_measure (canvas, fg_counter_get_title (counter)), WIDEST_CHIP) + CHIP_LINE + 4;
}

/* @badge: (nullable) */
static double
measure_badge (FgCanvas *canvas, const char *badge)
{
  return badge != NULL ? fg_canvas_measure (canvas, badge) + 10 : 0;
}

/* A picture has no menu of series, so its legends take the rows that they need. Call it before measuring.
 * @ruler: only measures text */
void
fg_chart_wrap_legends (FgCanvas *ruler, const FgPaintState *state, GArray *panels)
{
  for (guint i = 0; i < panels->len; i++)
    {
      FgChartPanel *panel = &g_array_index (panels, FgChartPanel, i);
      double x = FG_GUTTER_WIDTH;

      panel->n_wraps = 0;
      for (guint k = 0; k < panel->series->len; k++)
        {
          FgChartSeries *series = &g_array_index (panel->series, FgChartSeries, k);
          g_autofree char *badge = dup_badge (state, series->counter);
          double width = measure_chip (ruler, series->counter) + measure_badge (ruler, badge) + 4;

          series->starts_row = k > 0 && x + width > ruler->width;
          panel->n_wraps += series->starts_row ? 1 : 0;
          x = (series->starts_row ? FG_GUTTER_WIDTH : x) + width + CHIP_GAP;
        }
    }
}

static void
paint_legend (FgCanvas *canvas, const FgPaintState *state, FgChartPanel *panel, double y, double right)
{
  double x = FG_GUTTER_WIDTH;
  gulong n_left_out = 0;

  fg_canvas_write (canvas, get_title (panel), (FgBox){ 0, y, FG_GUTTER_WIDTH - 6, canvas->row_height },
                   FG_ALIGN_END, canvas->palette->text);
  for (guint i = 0; i < panel->series->len; i++)
    {
      FgChartSeries *series = &g_array_index (panel->series, FgChartSeries, i);
      const char *text = fg_counter_get_title (series->counter);
      g_autofree char *badge = dup_badge (state, series->counter);
      double badge_width = measure_badge (canvas, badge);
      double width = n_left_out > 0 ? INFINITY : measure_chip (canvas, series->counter);

      if (series->starts_row)
        {
          x = FG_GUTTER_WIDTH;
          y += canvas->row_height;
        }
      series->chip = (FgBox){ x, y, 0, canvas->row_height };
      if (!state->is_picture && x + width + badge_width > right - (i + 1 < panel->series->len ? 70 : 0))
        {
          n_left_out++;
          continue;
        }
      series->chip.width = width;

      Pen pen = choose_pen (canvas, series);
      paint_horizontal (canvas, &pen, (int) x, (int) x + CHIP_LINE, round (y + canvas->row_height / 2));
      fg_canvas_write (
          canvas, text, (FgBox){ x + CHIP_LINE + 4, y, width - CHIP_LINE - 4, canvas->row_height },
          FG_ALIGN_START,
          series->is_shown ? canvas->palette->text
                           : fg_color_mix (canvas->palette->dim_text, canvas->palette->background, 0.25));
      x += width;
      if (badge != NULL && x + badge_width <= right + 2)
        {
          FgBox box = { x + 4, y + 1, badge_width, canvas->row_height - 2 };

          fg_canvas_fill (canvas, box, canvas->palette->accent);
          fg_canvas_write (canvas, badge, box, FG_ALIGN_CENTER, canvas->palette->background);
          x += badge_width + 4;
        }
      x += CHIP_GAP;
    }

  g_autofree char *more = g_strdup_printf (ngettext ("%lu more", "%lu more", n_left_out), n_left_out);
  if (n_left_out > 0)
    fg_canvas_write (canvas, more, (FgBox){ x, y, right - x, canvas->row_height }, FG_ALIGN_START,
                     canvas->palette->dim_text);
}

/* Paints the chart, and records each legend chip's position in @panels. */
void
fg_paint_chart (FgCanvas *canvas, const FgPaintState *state, GArray *panels)
{
  double legends = fg_chart_measure (panels, canvas->row_height, 0);
  double n_plots = fg_chart_measure (panels, canvas->row_height, 1) - legends;
  Plot plot = { .axis = fg_axis_make (state->view, FG_GUTTER_WIDTH, canvas->width),
                .top = -state->scroll_y,
                .height = fmax (floor ((canvas->height - legends) / MAX (n_plots, 1)), FG_LOWEST_PLOT) };
  double right = canvas->width - 6;

  if (panels->len == 0 && !state->is_picture)
    fg_canvas_write (canvas, _ ("No CPU or memory data"),
                     (FgBox){ 0, plot.top + 1, right, canvas->row_height }, FG_ALIGN_END,
                     canvas->palette->dim_text);
  for (guint i = 0; i < panels->len; i++)
    {
      FgChartPanel *panel = &g_array_index (panels, FgChartPanel, i);

      if (!has_legend (panels, i))
        continue;
      fg_canvas_fill (canvas, (FgBox){ 0, plot.top, canvas->width, 1 }, canvas->palette->grid);
      paint_legend (canvas, state, panel, plot.top + 1, right);
      plot.top += (1 + panel->n_wraps) * canvas->row_height + 1;
      if (panel->has_lines)
        {
          paint_plot (canvas, &plot, panel);
          plot.top += plot.height;
        }
    }
}
