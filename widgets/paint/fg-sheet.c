#include "fg-sheet.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gio/gio.h>
#include <glib/gi18n.h>

#include "fg-selection.h"

#define DEFAULT_WIDTH 1200
#define FONT "Sans 13px"
#define TITLE_FONT "Sans Bold 15px"
#define MARGIN 8
#define KEY_WIDTH 14
#define KEY_GAP 16

typedef enum
{
  FORMAT_SVG,
  FORMAT_PNG,
  FORMAT_PDF,
  FORMAT_UNKNOWN,
} Format;

typedef struct
{
  int height;
  FgBandFunc paint;
  gconstpointer data;
} Band;

typedef struct
{
  FgKeyShape shape;
  FgColor color;
  char *label;
} Key;

struct _FgSheet
{
  FgSheetOptions options;
  FgLabels *labels;
  FgLabels *title_labels;
  const char *title;
  GArray *bands;
  GArray *keys;
  guint n_below_legend; /* bands */
};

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

/* Grey antialiasing suits any screen that the file is shown on. */
static FgLabels *
make_labels (PangoFontMap *fonts, const char *font_name)
{
  PangoContext *context = pango_font_map_create_context (fonts);
  PangoFontDescription *font = pango_font_description_from_string (font_name);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_font_description (context, font);
  cairo_font_options_destroy (options);
  pango_font_description_free (font);

  FgLabels *labels = fg_labels_new (context);
  fg_labels_hide_folders (labels);
  g_object_unref (context);
  return labels;
}

static void
clear_key (gpointer key)
{
  g_free (((Key *) key)->label);
}

/* What @options points to must outlive the sheet. Returns: (transfer full) */
FgSheet *
fg_sheet_new (const FgSheetOptions *options)
{
  FgSheet *self = g_new (FgSheet, 1);
  PangoFontMap *fonts = pango_cairo_font_map_new (); /* a font map serves one thread only */

  *self = (FgSheet){ .options = *options,
                     .labels = make_labels (fonts, FONT),
                     .title_labels = make_labels (fonts, TITLE_FONT),
                     .bands = g_array_new (FALSE, FALSE, sizeof (Band)),
                     .keys = g_array_new (FALSE, FALSE, sizeof (Key)) };
  self->options.width =
      options->width > 0 ? CLAMP (options->width, FG_PICTURE_MIN_WIDTH, FG_PICTURE_MAX_WIDTH) : DEFAULT_WIDTH;
  g_array_set_clear_func (self->keys, clear_key);
  g_object_unref (fonts);
  return self;
}

void
fg_sheet_free (FgSheet *self)
{
  fg_labels_free (self->labels);
  fg_labels_free (self->title_labels);
  g_array_unref (self->bands);
  g_array_unref (self->keys);
  g_free (self);
}

int
fg_sheet_get_width (const FgSheet *self)
{
  return self->options.width;
}

int
fg_sheet_get_row_height (const FgSheet *self)
{
  return fg_labels_get_row_height (self->labels);
}

const FgPalette *
fg_sheet_get_palette (const FgSheet *self)
{
  return fg_palette_get (self->options.is_dark, FALSE);
}

/* Returns: a canvas of the sheet's width, which can only measure text. */
FgCanvas
fg_sheet_get_ruler (const FgSheet *self)
{
  return (FgCanvas){ .width = self->options.width,
                     .row_height = fg_sheet_get_row_height (self),
                     .labels = self->labels };
}

/* Adds a band below the others. @data must last until the sheet is encoded. */
void
fg_sheet_add_band (FgSheet *self, double height, FgBandFunc paint, gconstpointer data)
{
  g_array_append_vals (self->bands, &(Band){ (int) ceil (height), paint, data }, 1);
}

/* For a last band that has a legend of its own. */
void
fg_sheet_add_band_below_legend (FgSheet *self, double height, FgBandFunc paint, gconstpointer data)
{
  fg_sheet_add_band (self, height, paint, data);
  self->n_below_legend++;
}

void
fg_sheet_add_key (FgSheet *self, FgKeyShape shape, FgColor color, const char *label)
{
  g_array_append_vals (self->keys, &(Key){ shape, color, g_strdup (label) }, 1);
}

static void
paint_title (FgCanvas *canvas, gconstpointer data)
{
  const FgSheet *self = data;
  FgBox row = { MARGIN, MARGIN, canvas->width - 2 * MARGIN, fg_labels_get_row_height (self->title_labels) };

  canvas->labels = self->title_labels;
  fg_canvas_write (canvas, self->title, row, FG_ALIGN_START, canvas->palette->text);
  canvas->labels = self->labels;
  row.y += row.height;
  row.height = canvas->row_height;
  fg_canvas_write (canvas, self->options.source, row, FG_ALIGN_START, canvas->palette->dim_text);
}

static void
paint_key_shape (FgCanvas *canvas, const Key *key, double left, double middle)
{
  FgBox square = { left + 2, middle - 5, KEY_WIDTH - 4, 10 };

  if (key->shape == FG_KEY_BOX)
    fg_canvas_fill (canvas, square, key->color);
  else if (key->shape == FG_KEY_OUTLINE)
    fg_canvas_outline (canvas, square, 2, key->color);
  else if (key->shape == FG_KEY_LINE)
    fg_canvas_fill (canvas, (FgBox){ left, middle - 1, KEY_WIDTH, 2 }, key->color);
  for (int x = 0; key->shape == FG_KEY_DASHES && x < KEY_WIDTH; x += 5)
    fg_canvas_fill (canvas, (FgBox){ left + x, middle, 3, 1 }, key->color);
  for (int side = -1; key->shape == FG_KEY_DIAMOND && side <= 1; side += 2)
    fg_canvas_fill_peak (canvas, left + KEY_WIDTH / 2.0, middle, 5 * side, key->color);
}

/* The keys flow in rows. Returns: their height. */
static double
lay_out_legend (const FgSheet *self, FgCanvas *canvas, gboolean paints)
{
  FgBox box = { MARGIN, MARGIN / 2.0, 0, canvas->row_height };

  for (guint i = 0; i < self->keys->len; i++)
    {
      const Key *key = &g_array_index (self->keys, Key, i);
      double indent = key->shape != FG_KEY_NONE ? KEY_WIDTH + 4 : 0;

      box.width = fmin (indent + fg_canvas_measure (canvas, key->label), canvas->width - 2 * MARGIN);
      if (box.x + box.width > canvas->width - MARGIN)
        box = (FgBox){ MARGIN, box.y + box.height, box.width, box.height };
      if (paints)
        {
          paint_key_shape (canvas, key, box.x, floor (box.y + box.height / 2));
          fg_canvas_write (canvas, key->label,
                           (FgBox){ box.x + indent, box.y, box.width - indent, box.height }, FG_ALIGN_START,
                           canvas->palette->dim_text);
        }
      box.x += box.width + KEY_GAP;
    }
  return box.y + box.height + MARGIN / 2.0;
}

static void
paint_legend (FgCanvas *canvas, gconstpointer self)
{
  lay_out_legend (self, canvas, TRUE);
}

static void
add_title_and_legend (FgSheet *self)
{
  FgCanvas ruler = fg_sheet_get_ruler (self);
  Band title = { fg_labels_get_row_height (self->title_labels) + fg_sheet_get_row_height (self) + 2 * MARGIN,
                 paint_title, self };

  if (self->keys->len > 0)
    g_array_insert_vals (self->bands, self->bands->len - self->n_below_legend,
                         &(Band){ (int) ceil (lay_out_legend (self, &ruler, FALSE)), paint_legend, self }, 1);
  if (self->options.source != NULL)
    g_array_prepend_val (self->bands, title);
}

/* A canvas writes directly to an image's pixels and ignores translation, so each band of an image needs
 * its own surface. */
static cairo_surface_t *
make_image_band (cairo_surface_t *image, int top, int height, int scale)
{
  int stride = cairo_image_surface_get_stride (image);
  cairo_surface_t *band = cairo_image_surface_create_for_data (
      cairo_image_surface_get_data (image) + (gsize) top * (gsize) scale * (gsize) stride, CAIRO_FORMAT_RGB24,
      cairo_image_surface_get_width (image), height * scale, stride);

  cairo_surface_set_device_scale (band, scale, scale);
  return band;
}

static int
get_scale (const FgSheet *self)
{
  return self->options.is_doubled ? 2 : 1;
}

static void
paint_band (const FgSheet *self, cairo_surface_t *surface, int top, const Band *band)
{
  gboolean is_image = cairo_surface_get_type (surface) == CAIRO_SURFACE_TYPE_IMAGE;

  if (band->height <= 0 || cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    return;

  cairo_surface_t *target = is_image ? make_image_band (surface, top, band->height, get_scale (self))
                                     : cairo_surface_reference (surface);
  cairo_t *cr = cairo_create (target);
  cairo_translate (cr, 0, is_image ? 0 : top);

  FgCanvas canvas =
      fg_canvas_begin (cr, self->options.width, band->height, fg_sheet_get_palette (self), self->labels);
  band->paint (&canvas, band->data);
  fg_canvas_end (&canvas);
  cairo_destroy (cr);
  cairo_surface_destroy (target);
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

/* Call it once. Returns: (transfer full) (nullable): the file's bytes. */
GBytes *
fg_sheet_encode (FgSheet *self, const char *title, GError **error)
{
  Format format = find_format (self->options.file_name);
  int scale = format == FORMAT_PNG ? get_scale (self) : 1;
  g_autoptr (GString) out = g_string_new (NULL);
  int height = 0;
  int top = 0;

  self->title = self->options.title != NULL ? self->options.title : title;
  add_title_and_legend (self);
  for (guint i = 0; i < self->bands->len; i++)
    height += g_array_index (self->bands, Band, i).height;

  cairo_surface_t *surface = make_surface (format, self->options.width * scale, height * scale, out);
  for (guint i = 0; i < self->bands->len; i++)
    {
      paint_band (self, surface, top, &g_array_index (self->bands, Band, i));
      top += g_array_index (self->bands, Band, i).height;
    }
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
