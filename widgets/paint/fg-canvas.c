#include "fg-canvas.h"

#include <string.h>

#include "fg-format.h"
#include "fg-hide-folders.h"
#include "fg-label-text.h"

#define MAX_CACHED_LABELS 4096
#define MAX_LABEL_CHARS 300

typedef struct
{
  PangoLayout *layout;
  int width;
  int baseline;
} Label;

struct _FgLabels
{
  PangoContext *context;
  GHashTable *cache; /* text → Label */
  int line_height;
  int baseline;
  gboolean hides_folders;
};

static void
free_label (gpointer data)
{
  g_object_unref (((Label *) data)->layout);
  g_free (data);
}

/* Returns: (transfer none): valid until the next paint. */
static const Label *
get_label (FgLabels *self, const char *text)
{
  Label *label = g_hash_table_lookup (self->cache, text);

  if (label != NULL)
    return label;

  g_autofree char *hidden = self->hides_folders ? fg_hide_folders (text) : NULL;
  g_autofree char *escaped = fg_dup_label_text (hidden != NULL ? hidden : text);
  gboolean is_long = g_utf8_strlen (escaped, -1) > MAX_LABEL_CHARS;
  label = g_new (Label, 1);
  label->layout = pango_layout_new (self->context);
  pango_layout_set_text (label->layout, escaped,
                         is_long ? (int) (g_utf8_offset_to_pointer (escaped, MAX_LABEL_CHARS) - escaped)
                                 : -1);
  pango_layout_get_pixel_size (label->layout, &label->width, NULL);
  label->baseline = PANGO_PIXELS (pango_layout_get_baseline (label->layout));
  g_hash_table_insert (self->cache, g_strdup (text), label);
  return label;
}

/* Returns: (transfer full): labels in the font of @context. */
FgLabels *
fg_labels_new (PangoContext *context)
{
  FgLabels *self = g_new0 (FgLabels, 1);

  self->context = g_object_ref (context);
  self->cache = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_label);

  const Label *sample = get_label (self, "Ag");
  pango_layout_get_pixel_size (sample->layout, NULL, &self->line_height);
  self->baseline = sample->baseline;
  return self;
}

/* From now on, paths are written without their folders. */
void
fg_labels_hide_folders (FgLabels *self)
{
  self->hides_folders = TRUE;
}

void
fg_labels_free (FgLabels *self)
{
  g_hash_table_unref (self->cache);
  g_object_unref (self->context);
  g_free (self);
}

int
fg_labels_get_row_height (const FgLabels *self)
{
  return self->line_height + 2;
}

/* Clears @cr, which must have no transformation but its surface's device scale. */
FgCanvas
fg_canvas_begin (cairo_t *cr, double width, double height, const FgPalette *palette, FgLabels *labels)
{
  FgCanvas self = { cr, width, height, fg_labels_get_row_height (labels), palette, labels, NULL, 0, 1, 0 };
  cairo_surface_t *target = cairo_get_target (cr);

  if (g_hash_table_size (labels->cache) > MAX_CACHED_LABELS)
    g_hash_table_remove_all (labels->cache);
  if (cairo_surface_get_type (target) == CAIRO_SURFACE_TYPE_IMAGE)
    {
      cairo_surface_flush (target);
      cairo_surface_get_device_scale (target, &self.scale, NULL);
      self.pixels = (guint32 *) (gpointer) cairo_image_surface_get_data (target);
      self.stride = (gsize) cairo_image_surface_get_stride (target) / sizeof (guint32);
    }
  cairo_save (cr);
  fg_canvas_fill (&self, (FgBox){ 0, 0, width, height }, palette->background);
  return self;
}

void
fg_canvas_end (FgCanvas *self)
{
  cairo_restore (self->cr);
  if (self->pixels != NULL)
    cairo_surface_mark_dirty (cairo_get_target (self->cr));
}

/* From now on nothing is drawn above @top. */
void
fg_canvas_clip_top (FgCanvas *self, double top)
{
  self->clip_top = top;
  cairo_reset_clip (self->cr);
  cairo_rectangle (self->cr, 0, top, self->width, self->height - top);
  cairo_clip (self->cr);
}

void
fg_canvas_set_color (FgCanvas *self, FgColor color, double alpha)
{
  cairo_set_source_rgba (self->cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, alpha);
}

static inline int
snap (double position, double low, double high, double scale)
{
  return (int) (CLAMP (position, low, high) * scale + 0.5);
}

static inline void
fill_pixels (guint32 *first, gsize stride, gsize width, gsize height, guint32 pixel)
{
  if (width <= 2)
    {
      for (gsize at = 0; at < height * stride; at += stride)
        first[at] = first[at + width - 1] = pixel;
      return;
    }
  for (gsize x = 0; x < width; x++)
    first[x] = pixel;
  for (gsize y = 1; y < height; y++)
    memcpy (first + y * stride, first, width * sizeof *first);
}

/* Snaps to whole pixels. On an image it writes them itself, which is many times faster than Cairo. */
void
fg_canvas_fill (FgCanvas *self, FgBox box, FgColor color)
{
  int left = snap (box.x, 0, self->width, self->scale);
  int right = snap (box.x + box.width, 0, self->width, self->scale);
  int top = snap (box.y, self->clip_top, self->height, self->scale);
  int bottom = snap (box.y + box.height, self->clip_top, self->height, self->scale);

  if (left >= right || top >= bottom)
    return;
  if (self->pixels == NULL)
    {
      fg_canvas_set_color (self, color, 1);
      cairo_rectangle (self->cr, left, top, right - left, bottom - top);
      cairo_fill (self->cr);
      return;
    }

  fill_pixels (self->pixels + (gsize) top * self->stride + left, self->stride, (gsize) (right - left),
               (gsize) (bottom - top), 0xff000000 | color);
}

static void
fill_runs (FgCanvas *self, FgBox box, const FgColor *colors, gsize count)
{
  for (gsize start = 0, x = 1; x <= count; x++)
    if (x == count || colors[x] != colors[start])
      {
        if (colors[start] != self->palette->background)
          fg_canvas_fill (self, (FgBox){ box.x + (double) start, box.y, (double) (x - start), box.height },
                          colors[start]);
        start = x;
      }
}

/* @box: on whole pixels, and holding only the background. @colors: (array): one for each of its columns */
void
fg_canvas_fill_columns (FgCanvas *self, FgBox box, const FgColor *colors)
{
  gsize count = (gsize) CLAMP (self->width - box.x, 0, box.width);
  int top = snap (box.y, self->clip_top, self->height, self->scale);
  int bottom = snap (box.y + box.height, self->clip_top, self->height, self->scale);
  gsize scale = (gsize) self->scale;

  if (top >= bottom || count == 0)
    return;
  if (self->pixels == NULL || (double) scale != self->scale)
    {
      fill_runs (self, box, colors, count);
      return;
    }

  guint32 *first = self->pixels + (gsize) top * self->stride + (gsize) box.x * scale;
  for (gsize part = 0; part < scale; part++)
    for (gsize x = 0; x < count; x++)
      first[x * scale + part] = 0xff000000 | colors[x];
  for (gsize y = 1; y < (gsize) (bottom - top); y++)
    memcpy (first + y * self->stride, first, count * scale * sizeof *first);
}

/* Fills a triangle whose horizontal base is centred on (@x, @y), with its tip @rise above, or below if
 * that is negative. On an image it is written line by line, as there may be hundreds of them. */
void
fg_canvas_fill_peak (FgCanvas *self, double x, double y, int rise, FgColor color)
{
  int n_lines = (int) (ABS (rise) * self->scale);
  int middle = (int) (floor (x) * self->scale);
  int base = (int) (y * self->scale);
  int width = snap (self->width, 0, self->width, self->scale);
  int top = snap (0, self->clip_top, self->height, self->scale);
  int bottom = snap (self->height, 0, self->height, self->scale);

  if (self->pixels == NULL)
    {
      fg_canvas_fill_triangle (self, (const double[]){ x - rise, y, x + rise, y, x, y - rise }, color);
      return;
    }
  for (int line = 0; line < n_lines; line++)
    {
      int row = rise > 0 ? base - line : base + line;
      int reach = n_lines - 1 - line;

      for (int column = MAX (middle - reach, 0);
           row >= top && row < bottom && column < MIN (middle + reach + 1, width); column++)
        self->pixels[(gsize) row * self->stride + (gsize) column] = 0xff000000 | color;
    }
}

/* Draws the outline inside @box. */
void
fg_canvas_outline (FgCanvas *self, FgBox box, double thickness, FgColor color)
{
  double side = MIN (thickness, box.width);

  fg_canvas_fill (self, (FgBox){ box.x, box.y, box.width, thickness }, color);
  fg_canvas_fill (self, (FgBox){ box.x, box.y + box.height - thickness, box.width, thickness }, color);
  fg_canvas_fill (self, (FgBox){ box.x, box.y, side, box.height }, color);
  fg_canvas_fill (self, (FgBox){ box.x + box.width - side, box.y, side, box.height }, color);
}

/* @corners: x and y of each */
void
fg_canvas_fill_triangle (FgCanvas *self, const double corners[6], FgColor color)
{
  fg_canvas_set_color (self, color, 1);
  cairo_move_to (self->cr, corners[0], corners[1]);
  cairo_line_to (self->cr, corners[2], corners[3]);
  cairo_line_to (self->cr, corners[4], corners[5]);
  cairo_fill (self->cr);
}

double
fg_canvas_measure (FgCanvas *self, const char *text)
{
  return get_label (self->labels, text)->width;
}

/* Returns: (nullable): the start of @label with an ellipsis, if a useful part fits in @width. */
static const Label *
shorten (FgLabels *labels, const Label *label, double width)
{
  const char *text = pango_layout_get_text (label->layout);
  int index = 0;

  pango_layout_xy_to_index (label->layout, (int) (width - get_label (labels, "…")->width - 1) * PANGO_SCALE,
                            0, &index, NULL);
  if (g_utf8_strlen (text, index) < 2)
    return NULL;

  g_autofree char *start = g_strdup_printf ("%.*s…", index, text);
  label = get_label (labels, start);
  return label->width <= width ? label : NULL;
}

/* Writes one line, centred in the height of @box and cut to its width. Returns: the width that it took. */
double
fg_canvas_write (FgCanvas *self, const char *text, FgBox box, FgAlign align, FgColor color)
{
  const Label *label = get_label (self->labels, text);

  if (label->width > box.width)
    label = box.width > 0 ? shorten (self->labels, label, box.width) : NULL;
  if (label == NULL)
    return 0;
  fg_canvas_set_color (self, color, 1);
  cairo_move_to (self->cr, floor (box.x + (box.width - label->width) * align / 2),
                 floor (box.y + (box.height - self->labels->line_height) / 2) + self->labels->baseline);
  pango_cairo_show_layout_line (self->cr, pango_layout_get_line_readonly (label->layout, 0));
  cairo_new_path (self->cr);
  return label->width;
}

/* Returns: (transfer none) (nullable): @name after its first package or class, if it has one. */
const char *
fg_name_drop_package (const char *name)
{
  const char *at = name;
  const char *module_end = strchr (name, '!');

  if (module_end != NULL && module_end > name && g_ascii_isalnum (module_end[1]))
    return module_end + 1;

  while (g_ascii_isalnum (*at) || *at == '_' || *at == '~' || *at == '$')
    at++;
  if (g_strv_contains ((const char *const[]){ ".dll", ".exe", ".sys", NULL }, at))
    return NULL;
  if (at > name && *at == '.' && (g_ascii_isalpha (at[1]) || at[1] == '_' || at[1] == '~'))
    return strchr (at, ':') == NULL || strstr (at, "::") != NULL ? at + 1 : NULL; /* not "init.lua:12" */
  return at > name && at[0] == ':' && at[1] == ':' && at[2] != '\0' ? at + 2 : NULL;
}

/* Writes a function's name, shortened from the package end first. */
void
fg_canvas_write_name (FgCanvas *self, const char *name, FgBox box, FgColor color)
{
  g_autofree char *cut = fg_dup_cut_text (name);

  name = cut;
  while (fg_canvas_measure (self, name) > box.width && fg_name_drop_package (name) != NULL)
    name = fg_name_drop_package (name);
  fg_canvas_write (self, name, box, FG_ALIGN_START, color);
}

/* Writes a centred message that says why there is nothing to draw. */
void
fg_canvas_write_message (FgCanvas *self, const char *text)
{
  fg_canvas_write (self, text, (FgBox){ 8, 0, self->width - 16, self->height }, FG_ALIGN_CENTER,
                   self->palette->dim_text);
}
