/* measure: times what happens after a load, through the calls that the window makes, for build-aux/bench.
 *
 *   measure inflate FILE.gz | ranges FILE | hitches FILE | paint FILE
 *
 * It prints lines of a name and milliseconds. Each figure is the best of several runs. */
#include <stdio.h>
#include <zlib.h>

#include "fg-load.h"
#include "fg-paint-chart.h"
#include "fg-paint-flame.h"
#include "fg-paint-frames.h"
#include "fg-paint-timeline.h"

enum
{
  RUNS = 9,
  WIDTH = 1600,
  HEIGHT = 900,
  BARS_HEIGHT = 140,
  CHART_HEIGHT = 160,
};

static double
ms_since (gint64 start_us)
{
  return (double) (g_get_monotonic_time () - start_us) / 1000;
}

static void
report (const char *name, double ms)
{
  printf ("%s %.3f\n", name, ms);
}

static int
inflate_file (const char *path)
{
  static char buffer[256 << 10];
  gzFile file = gzopen (path, "rb");
  int count = 1;

  if (file == NULL)
    return 1;
  gzbuffer (file, 64 << 10);
  while (count > 0)
    count = gzread (file, buffer, sizeof buffer);
  return gzclose (file) != Z_OK || count < 0;
}

static FgScope *
load (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  g_autoptr (GError) error = NULL;
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (GPtrArray) profiles = fg_load_profiles (source, NULL, &error);

  g_assert_no_error (error);
  report ("load", ms_since (start_us));
  return fg_scope_new (g_ptr_array_index (profiles, 0));
}

/* The least that totals could cost with nothing prepared: each slice's length is added to its node. */
static double
time_plain_pass (const FgProfile *profile)
{
  g_autofree gint64 *totals = g_new0 (gint64, profile->n_nodes);
  gint64 start_us = g_get_monotonic_time ();

  for (const FgTrack *track = profile->tracks; track < profile->tracks + profile->n_tracks; track++)
    for (gsize i = 0; i < track->n_spans; i++)
      totals[track->spans[i].node] += track->spans[i].length_ns;

  double ms = ms_since (start_us);
  g_assert_cmpint (totals[profile->tracks[0].spans[0].node], >, 0);
  return ms;
}

static double
time_results (const FgScope *whole, FgRange range)
{
  double best = INFINITY;

  for (int run = 0; run < RUNS; run++)
    {
      gint64 start_us = g_get_monotonic_time ();
      g_auto (FgTableRequest) request = { fg_scope_with_selection (
          whole, fg_selection_new_time (whole->frames, range)) };
      g_autoptr (FgResults) results = fg_results_compute (fg_table_kind_find ("functions"), &request, NULL);
      g_array_unref (fg_flame_lay_out (results->flame, FG_NONE, 0, WIDTH));
      best = fmin (best, ms_since (start_us));
    }
  return best;
}

static double
time_worst_range (const FgScope *scope)
{
  static const double shares[][2] = {
    { 0, 1 }, { 0.013, 0.987 }, { 0.25, 0.75 }, { 0.4, 0.5 }, { 0.7, 0.701 }
  };
  double duration_ns = (double) scope->profile->duration_ns;
  double worst = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (shares); i++)
    worst = fmax (worst, time_results (scope, (FgRange){ llround (shares[i][0] * duration_ns),
                                                         llround (shares[i][1] * duration_ns) }));
  return worst;
}

/* The edge of a selection of nine tenths moves ten pixels a step. */
static void
measure_drag (const FgScope *scope)
{
  gint64 step_ns = 10 * scope->profile->duration_ns / WIDTH;
  double steps = 0;
  double passed = 0;

  for (gint64 step = 145; step < 155; step++)
    {
      steps += time_results (scope, (FgRange){ step_ns, step * step_ns });
      passed += time_results (scope, (FgRange){ (step - 1) * step_ns, step * step_ns });
    }
  report ("drag-step", steps / 10);
  report ("drag-passed", passed / 10);
}

static void
measure_ranges (const FgScope *scope)
{
  double pass = INFINITY;

  for (int run = 0; run < RUNS; run++)
    pass = fmin (pass, time_plain_pass (scope->profile));
  report ("plain-pass", pass);
  report ("range-before-overview", time_worst_range (scope));
  fg_overview_free (fg_overview_compute (scope));
  report ("range", time_worst_range (scope));
  measure_drag (scope);
}

/* Once only, as the frames remember which of them are usual. */
static void
measure_hitches (const FgScope *scope)
{
  gint64 start_us = g_get_monotonic_time ();
  FgOverview *overview = fg_overview_compute (scope);

  report ("overview", ms_since (start_us));
  g_assert_cmpuint (overview->causes->len, >, 0);
  fg_overview_free (overview);
}

typedef struct
{
  FgPaintState scene;
  FgLabels *labels;
  GArray *panels;
  cairo_surface_t *images[3];
} View;

static double
time_part (View *self, gsize part)
{
  double best = INFINITY;

  for (int run = 0; run < RUNS; run++)
    {
      gint64 start_us = g_get_monotonic_time ();
      cairo_t *cr = cairo_create (self->images[part]);
      FgCanvas canvas = fg_canvas_begin (cr, WIDTH, cairo_image_surface_get_height (self->images[part]),
                                         fg_palette_get (FALSE, FALSE), self->labels);

      if (part == 0)
        fg_paint_timeline (&canvas, &self->scene);
      else if (part == 1)
        fg_paint_frames (&canvas, &self->scene);
      else
        fg_paint_chart (&canvas, &self->scene, self->panels);
      fg_canvas_end (&canvas);
      cairo_destroy (cr);
      best = fmin (best, ms_since (start_us));
    }
  return best;
}

/* Zooms by halves, from the whole trace to ten microseconds, into the work of the middle frame. */
static void
measure_zooms (View *self)
{
  static const char *const names[] = { "timeline", "bars", "chart" };
  const FgFrameSet *frames = self->scene.scope->frames;
  const FgFrame *frame = &frames->frames[frames->n_frames / 2];
  gint64 duration_ns = self->scene.scope->profile->duration_ns;
  gint64 middle_ns = frame->start_ns + frame->busy_ns / 4;

  for (gint64 length_ns = duration_ns; length_ns > 10 * FG_US; length_ns /= 2)
    {
      gint64 start_ns = CLAMP (middle_ns - length_ns / 2, 0, duration_ns - length_ns);

      self->scene.view = (FgRange){ start_ns, start_ns + length_ns };
      for (gsize part = 0; part < G_N_ELEMENTS (names); part++)
        report (names[part], time_part (self, part));
    }
}

static void
measure_paint (const FgScope *scope)
{
  static const int heights[] = { HEIGHT - BARS_HEIGHT - CHART_HEIGHT, BARS_HEIGHT, CHART_HEIGHT };
  FgOverview *overview = fg_overview_compute (scope);
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_from_string ("Sans 13px");

  pango_context_set_font_description (context, font);
  pango_font_description_free (font);

  View view = { { .scope = scope, .overview = overview, .focus = FG_NONE },
                fg_labels_new (context),
                fg_chart_arrange (overview->series, NULL, overview->leaks) };
  for (gsize i = 0; i < G_N_ELEMENTS (heights); i++)
    view.images[i] = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, heights[i]);
  measure_zooms (&view);
  for (gsize i = 0; i < G_N_ELEMENTS (heights); i++)
    cairo_surface_destroy (view.images[i]);
  g_array_unref (view.panels);
  fg_labels_free (view.labels);
  g_object_unref (context);
  fg_overview_free (overview);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*measure) (const FgScope *scope);
  } kinds[] = { { "ranges", measure_ranges }, { "hitches", measure_hitches }, { "paint", measure_paint } };

  if (argc == 3 && g_str_equal (argv[1], "inflate"))
    return inflate_file (argv[2]);
  for (gsize i = 0; argc == 3 && i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (argv[1], kinds[i].name))
      {
        g_autoptr (FgScope) scope = load (argv[2]);

        kinds[i].measure (scope);
        return 0;
      }
  fputs ("usage: measure inflate|ranges|hitches|paint FILE\n", stderr);
  return 2;
}
