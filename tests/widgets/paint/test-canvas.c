/* What the canvas writes straight into an image, at each scale of a screen. */
#include "fg-builder.h"
#include "fg-paint-states.h"

#define WIDTH 23
#define HEIGHT 17
#define CLIP_TOP 5
#define INK 0x123456

typedef struct
{
  int scale;
  guint32 *pixels; /* with no padding, so that ASan sees a write past either end */
  cairo_surface_t *surface;
  FgCanvas canvas;
} Image;

static void
set_up (Image *self, gconstpointer scale)
{
  self->scale = GPOINTER_TO_INT (scale);
  self->pixels = g_new (guint32, (gsize) WIDTH * HEIGHT * self->scale * self->scale);
  self->surface =
      cairo_image_surface_create_for_data ((guchar *) self->pixels, CAIRO_FORMAT_RGB24, WIDTH * self->scale,
                                           HEIGHT * self->scale, 4 * WIDTH * self->scale);
  cairo_surface_set_device_scale (self->surface, self->scale, self->scale);

  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  self->canvas = fg_canvas_begin (cairo_create (self->surface), WIDTH, HEIGHT, fg_palette_get (FALSE, FALSE),
                                  fg_labels_new (context));
  fg_canvas_clip_top (&self->canvas, CLIP_TOP);
  g_object_unref (context);
}

static void
tear_down (Image *self, gconstpointer scale)
{
  fg_canvas_end (&self->canvas);
  fg_labels_free (self->canvas.labels);
  cairo_destroy (self->canvas.cr);
  cairo_surface_destroy (self->surface);
  g_free (self->pixels);
}

static FgColor
get_pixel (const Image *self, int x, int y)
{
  return self->pixels[y * WIDTH * self->scale + x] & 0xffffff;
}

/* The box reaches past the clip, the right edge and the bottom. */
static void
test_columns (Image *self, gconstpointer scale)
{
  const int left = 3;
  FgColor colors[WIDTH];

  for (guint i = 0; i < WIDTH; i++)
    colors[i] = INK + i;
  fg_canvas_fill_columns (&self->canvas, (FgBox){ left, CLIP_TOP - 2, WIDTH, HEIGHT }, colors);
  for (int y = 0; y < HEIGHT * self->scale; y++)
    for (int x = 0; x < WIDTH * self->scale; x++)
      {
        int column = x / self->scale - left;
        gboolean is_inside = column >= 0 && y / self->scale >= CLIP_TOP;

        g_assert_cmphex (get_pixel (self, x, y), ==,
                         is_inside ? colors[column] : self->canvas.palette->background);
      }
}

/* A diamond at each corner of the clip, of which a quarter shows. */
static void
test_peaks (Image *self, gconstpointer scale)
{
  const int rise = 4;
  int top = CLIP_TOP * self->scale;

  for (int x = 0; x <= WIDTH; x += WIDTH)
    for (int y = CLIP_TOP; y <= HEIGHT; y += HEIGHT - CLIP_TOP)
      {
        fg_canvas_fill_peak (&self->canvas, x, y, rise, INK);
        fg_canvas_fill_peak (&self->canvas, x, y, -rise, INK);
      }
  for (int y = 0; y < HEIGHT * self->scale; y++)
    for (int x = 0; x < WIDTH * self->scale; x++)
      {
        int distance = MIN (x, WIDTH * self->scale - x) + MIN (y - top, HEIGHT * self->scale - y);
        gboolean is_inside = y >= top && distance < rise * self->scale;

        g_assert_cmphex (get_pixel (self, x, y), ==, is_inside ? INK : self->canvas.palette->background);
      }
}

/* A column is 100 ns. The thread runs for the first, is ready for the second, runs in short bursts for half
 * of the third, and is blocked for the fourth. */
static void
test_state_band (Image *self, gconstpointer scale)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 thread = fg_builder_add_thread (builder, "main");
  const FgPalette *palette = self->canvas.palette;
  const int top = CLIP_TOP * self->scale;
  const int bottom = (CLIP_TOP + FG_STATE_BAND_HEIGHT - 1) * self->scale - 1;

  fg_builder_add_switch (builder, &(FgSwitch){ 0, 0, FG_NONE, FG_THREAD_READY, thread });
  fg_builder_add_switch (builder, &(FgSwitch){ 100, 0, thread, FG_THREAD_READY, FG_NONE });
  for (gint64 time_ns = 200; time_ns < 300; time_ns += 2)
    {
      fg_builder_add_switch (builder, &(FgSwitch){ time_ns, 0, FG_NONE, FG_THREAD_READY, thread });
      fg_builder_add_switch (builder, &(FgSwitch){ time_ns + 1, 0, thread, FG_THREAD_BLOCKED, FG_NONE });
    }
  fg_builder_add_switch (builder, &(FgSwitch){ 400, 0, FG_NONE, FG_THREAD_READY, thread });
  fg_builder_extend (builder, 400);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  fg_paint_state_band (&self->canvas, fg_profile_get_thread_states (profile, thread),
                       &(FgAxis){ { 0, (gint64) 100 * WIDTH }, 0, WIDTH }, CLIP_TOP);
  g_assert_cmphex (get_pixel (self, 0, top), ==, palette->accent);
  g_assert_cmphex (get_pixel (self, self->scale, top), ==, palette->grades[1]);
  g_assert_cmphex (get_pixel (self, 2 * self->scale, (top + bottom) / 2), ==, palette->background);
  g_assert_cmphex (get_pixel (self, 2 * self->scale, (top + bottom) / 2 + 1), ==, palette->accent);
  g_assert_cmphex (get_pixel (self, 3 * self->scale, (top + bottom) / 2 + 1), ==, palette->background);
  g_assert_cmphex (get_pixel (self, 3 * self->scale, bottom), !=, palette->background);
  g_assert_cmphex (get_pixel (self, 5 * self->scale, bottom), ==, palette->background);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (int scale = 1; scale <= 3; scale++)
    {
      g_autofree char *columns = g_strdup_printf ("/canvas/columns/scale-%d", scale);
      g_autofree char *peaks = g_strdup_printf ("/canvas/peaks/scale-%d", scale);

      g_test_add (columns, Image, GINT_TO_POINTER (scale), set_up, test_columns, tear_down);
      g_test_add (peaks, Image, GINT_TO_POINTER (scale), set_up, test_peaks, tear_down);
    }
  g_test_add ("/canvas/state-band", Image, GINT_TO_POINTER (2), set_up, test_state_band, tear_down);
  return g_test_run ();
}
