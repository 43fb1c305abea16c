#include "fg-image-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gio/gio.h>
#include <glib/gi18n.h>

#include "fg-occurrences.h"
#include "fg-paint-chart.h"
#include "fg-paint-distribution.h"
#include "fg-paint-flame.h"
#include "fg-paint-frames.h"
#include "fg-paint-timeline.h"

#define DEFAULT_WIDTH 1200
#define MAX_HEIGHT 8000
#define BARS_HEIGHT 200
#define PLOT_HEIGHT 120
#define HISTOGRAM_HEIGHT 360
#define FONT "Sans 13px"

typedef enum
{
  FORMAT_SVG,
  FORMAT_PNG,
  FORMAT_PDF,
  FORMAT_UNKNOWN,
} Format;

/* Each view works out only the parts that it shows. */
typedef struct
{
  const FgPictureOptions *options;
  int width;
  FgLabels *labels;
  FgPaintState state;
  const FgTableRequest *request;
  const FgEmphasis *emphasis;
  FgOverview *overview;
  FgHighlight *highlight;
  FgResults *results;
  GArray *boxes;
  GArray *panels;
} Picture;

typedef void (*PaintFunc) (FgCanvas *canvas, const Picture *self);

static void
picture_clear (Picture *self)
{
  g_clear_pointer (&self->panels, g_array_unref);
  g_clear_pointer (&self->boxes, g_array_unref);
  g_clear_pointer (&self->results, fg_results_free);
  g_clear_pointer (&self->highlight, fg_highlight_free);
  g_clear_pointer (&self->overview, fg_overview_free);
  g_clear_pointer (&self->labels, fg_labels_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

static Format
find_format (const char *file_name)
{
  static const char *const endings[] = { ".svg", ".png", ".pdf" };
  g_autofree char *lower = g_ascii_strdown (file_name, -1);
  Format format = FORMAT_SVG;

  while (format < FORMAT_UNKNOWN && !g_str_has_suffix (lower, endings[format]))
    format++;
  return format;
}

/* Returns: whether @file_name has the ending of a picture; if not, an FG_USAGE_ERROR is set. */
gboolean
fg_picture_check_name (const char *file_name, GError **error)
{
  if (find_format (file_name) != FORMAT_UNKNOWN)
    return TRUE;
  g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("A picture’s name must end in .svg, .png or .pdf"));
  return FALSE;
}

/* A font map serves one thread only. Grey antialiasing suits any screen that the file is shown on. */
static FgLabels *
make_labels (void)
{
  PangoFontMap *fonts = pango_cairo_font_map_new ();
  PangoContext *context = pango_font_map_create_context (fonts);
  PangoFontDescription *font = pango_font_description_from_string (FONT);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_font_description (context, font);
  cairo_font_options_destroy (options);
  pango_font_description_free (font);

  FgLabels *labels = fg_labels_new (context);
  g_object_unref (context);
  g_object_unref (fonts);
  return labels;
}

static void
add_overview (Picture *self)
{
  self->state.overview = self->overview = fg_overview_compute (self->state.scope);
}

/* Each prepare_ function returns the view's height, or 0 if the profile has nothing for it. */

static double
prepare_timeline (Picture *self)
{
  if (!fg_profile_has_timed_tracks (self->state.scope->profile))
    return 0;
  add_overview (self);

  g_auto (FgTimelineLayout) layout =
      fg_timeline_layout_make (&self->state, fg_labels_get_row_height (self->labels));
  return layout.height;
}

static double
prepare_flame (Picture *self)
{
  guint32 n_rows = 0;

  self->results = fg_results_compute (fg_table_kind_find ("stats"), self->request, NULL);
  if (fg_selection_count_frames (self->state.scope->selection) == 1)
    add_overview (self); /* for a hitch's cause */
  /* A picture cannot be unfolded, so it has the whole trunk. */
  self->boxes = fg_flame_lay_out (self->results->flame, FG_NONE, 0, self->width);
  for (guint i = 0; i < self->boxes->len; i++)
    n_rows = MAX (n_rows, g_array_index (self->boxes, FgFlameBox, i).row + 1);
  return (double) n_rows * fg_labels_get_row_height (self->labels);
}

static double
measure_bars (const Picture *self)
{
  const FgScope *scope = self->state.scope;

  if (scope->frames->n_frames > 0 && scope->frames->words->has_cost)
    return BARS_HEIGHT;
  return BARS_HEIGHT / 2.0;
}

static double
prepare_chart (Picture *self)
{
  const FgScope *scope = self->state.scope;

  add_overview (self);
  self->state.highlight = self->highlight = fg_highlight_compute (scope, self->emphasis);
  self->panels =
      fg_chart_arrange (self->overview->series, self->options->toggled_series, self->overview->leaks);
  if (self->panels->len > 0)
    return measure_bars (self)
           + fg_chart_measure (self->panels, fg_labels_get_row_height (self->labels), PLOT_HEIGHT);
  return scope->frames->n_frames > 0 || fg_profile_has_timed_tracks (scope->profile) ? measure_bars (self)
                                                                                     : 0;
}

static double
prepare_histogram (Picture *self)
{
  const FgTableKind *table = self->options->table;

  if (table == NULL || table->beside != FG_BESIDE_CALL_HISTOGRAM)
    table = fg_table_kind_find ("stats");
  self->results = fg_results_compute (table, self->request, NULL);
  return self->results->lengths.count > 0 ? HISTOGRAM_HEIGHT : 0;
}

static void
paint_timeline (FgCanvas *canvas, const Picture *self)
{
  fg_paint_timeline (canvas, &self->state);
}

static void
paint_flame (FgCanvas *canvas, const Picture *self)
{
  fg_paint_flame (canvas, &self->state,
                  &(FgFlame){ self->results->flame, self->results->flame_base, self->boxes, 1 });
}

static void
paint_bars (FgCanvas *canvas, const Picture *self)
{
  fg_paint_frames (canvas, &self->state);
}

static void
paint_chart (FgCanvas *canvas, const Picture *self)
{
  fg_paint_chart (canvas, &self->state, self->panels);
}

static void
paint_histogram (FgCanvas *canvas, const Picture *self)
{
  fg_paint_distribution (canvas, &self->results->lengths, &self->results->base_lengths,
                         self->results->lengths_are_calls ? _ ("Call lengths") : _ ("Frame time"));
}

static void
paint_cut (FgCanvas *canvas, const Picture *self)
{
  fg_canvas_write_message (canvas, _ ("The rest is too tall for one picture"));
}

static const struct
{
  double (*prepare) (Picture *self);
  PaintFunc paint;
  const char *empty_label;
} views[] = {
  [FG_PICTURE_TIMELINE] = { prepare_timeline, paint_timeline,
                            N_ ("A timeline needs the time of each call or sample, which this profile does "
                                "not have") },
  [FG_PICTURE_FLAME] = { prepare_flame, paint_flame,
                         N_ ("No function has time in the selection, so there is no flame graph") },
  [FG_PICTURE_CHART] = { prepare_chart, paint_chart, N_ ("The profile has no frames or counters to chart") },
  [FG_PICTURE_HISTOGRAM] = { prepare_histogram, paint_histogram,
                             N_ ("The selection has no frame times or call lengths for a histogram") },
};

/* A canvas writes directly to an image's pixels and ignores translation, so each band of an image needs
 * its own surface. */
static void
paint_band (const Picture *self, cairo_surface_t *surface, int top, int bottom, PaintFunc paint)
{
  gboolean is_image = cairo_surface_get_type (surface) == CAIRO_SURFACE_TYPE_IMAGE;

  if (bottom <= top || cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    return;

  int stride = is_image ? cairo_image_surface_get_stride (surface) : 0;
  cairo_surface_t *band = is_image ? cairo_image_surface_create_for_data (
                              cairo_image_surface_get_data (surface) + (gsize) top * (gsize) stride,
                              CAIRO_FORMAT_RGB24, self->width, bottom - top, stride)
                                   : cairo_surface_reference (surface);
  cairo_t *cr = cairo_create (band);
  cairo_translate (cr, 0, is_image ? 0 : top);

  FgCanvas canvas = fg_canvas_begin (cr, self->width, bottom - top,
                                     fg_palette_get (self->options->is_dark, FALSE), self->labels);
  paint (&canvas, self);
  fg_canvas_end (&canvas);
  cairo_destroy (cr);
  cairo_surface_destroy (band);
}

static cairo_status_t
append_bytes (void *out, const unsigned char *data, unsigned int length)
{
  g_string_append_len (out, (const char *) data, (gssize) length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
make_surface (Format format, int width, int height, GString *out)
{
  if (format == FORMAT_PNG)
    return cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  if (format == FORMAT_PDF)
    return cairo_pdf_surface_create_for_stream (append_bytes, out, width, height);

  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (append_bytes, out, width, height);
  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  return surface;
}

static GBytes *
encode (const Picture *self, double content_height, GError **error)
{
  Format format = find_format (self->options->file_name);
  int height = (int) MIN (ceil (content_height), MAX_HEIGHT);
  int top = self->options->kind == FG_PICTURE_CHART ? (int) measure_bars (self) : 0;
  int bottom = height - (content_height > MAX_HEIGHT ? 2 * fg_labels_get_row_height (self->labels) : 0);
  g_autoptr (GString) out = g_string_new (NULL);
  cairo_surface_t *surface = make_surface (format, self->width, height, out);

  paint_band (self, surface, 0, top, paint_bars);
  paint_band (self, surface, top, bottom, views[self->options->kind].paint);
  paint_band (self, surface, bottom, height, paint_cut);
  if (format != FORMAT_PNG)
    cairo_surface_finish (surface);

  cairo_status_t status = format == FORMAT_PNG
                              ? cairo_surface_write_to_png_stream (surface, append_bytes, out)
                              : cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_string_free_to_bytes (g_steal_pointer (&out));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be drawn: %s"),
               cairo_status_to_string (status));
  return NULL;
}

/**
 * fg_picture_render:
 *
 * The picture is as tall as its content, up to a limit. Any thread may call this.
 *
 * Returns: (transfer full) (nullable): the file's bytes; NULL, with an FG_USAGE_ERROR, for an unknown ending
 *   or a view that the profile has nothing for
 */
GBytes *
fg_picture_render (const FgTableRequest *request, const FgPictureOptions *options, GError **error)
{
  if (!fg_picture_check_name (options->file_name, error))
    return NULL;

  const FgScope *scope = request->scope;
  const FgEmphasis none = FG_EMPHASIS_NONE;
  FgRange view = options->view.start_ns < options->view.end_ns
                     ? options->view
                     : fg_selection_get_bounds (scope->selection, scope->profile);
  g_auto (Picture) self = {
    .options = options,
    .width = options->width > 0 ? CLAMP (options->width, FG_PICTURE_MIN_WIDTH, FG_PICTURE_MAX_WIDTH)
                                : DEFAULT_WIDTH,
    .labels = make_labels (),
    .request = request,
    .emphasis = options->emphasis != NULL ? options->emphasis : &none,
  };
  self.state = (FgPaintState){ .scope = scope,
                               .track_states = options->track_states,
                               .view = { view.start_ns, MAX (view.end_ns, view.start_ns + 1) },
                               .baseline = request->comparison.base != NULL
                                               ? g_ptr_array_index (request->comparison.base, 0)
                                               : NULL,
                               .direction = request->options.direction,
                               .focus = self.emphasis->focus,
                               .matches = fg_emphasis_get_matches (self.emphasis) };

  double height = views[options->kind].prepare (&self);
  if (height > 0)
    return encode (&self, height, error);
  g_set_error_literal (error, FG_USAGE_ERROR, 0, _ (views[options->kind].empty_label));
  return NULL;
}
