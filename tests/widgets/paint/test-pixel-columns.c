/* Halving a row, or reading its mipmap, shows the gaps and wide slices that reading every slice would. */
#include "fg-pixel-columns.h"
#include "test-busy-thread.h"

#define WIDTH 512

static gboolean
has_start_near (FgSpanRange run, const FgAxis *axis, int x, int slack, guint32 node)
{
  const FgSpan *span = x > slack ? fg_span_range_seek (run, fg_axis_to_time (axis, x - slack)) : run.begin;

  for (; span < run.end && span->start_ns < fg_axis_to_time (axis, x + 1 + slack); span++)
    if (span->node == node)
      return TRUE;
  return FALSE;
}

static gboolean
is_filled (const FgPixelColumns *columns, int x)
{
  return x >= (int) columns->first && x < (int) columns->end && columns->nodes[x] != FG_NONE;
}

static void
check_view (const FgTrack *track, guint32 row, FgRange view, const FgSliceMipmap *mipmap)
{
  FgAxis axis = fg_axis_make (view, 0, WIDTH);
  g_auto (FgPixelColumns) columns = fg_pixel_columns_make (&axis);
  FgSpanRange run = fg_track_get_row (track, row, view);
  int slack = mipmap != NULL;
  gsize n_wide = 0;

  fg_pixel_columns_fit (&columns, fg_track_get_row (track, 1 - row, view),
                        NULL); /* something to be forgotten */
  fg_pixel_columns_fit (&columns, run, mipmap);
  for (const FgSpan *span = run.begin; span < run.end; span++)
    {
      FgBox box = fg_axis_get_box (&axis, span->start_ns, fg_span_end_ns (span), 0, 0);
      int x = (int) box.x;

      g_assert_true (is_filled (&columns, x) || is_filled (&columns, x - slack)
                     || is_filled (&columns, x + slack));
      if (box.width < 2)
        continue;
      g_assert_cmpuint (n_wide, <, columns.wide.len);
      g_assert_true (FG_VECTOR_AT (&columns.wide, const FgSpan *, n_wide++) == span);
    }
  g_assert_cmpuint (columns.wide.len, ==, n_wide);
  for (int x = 0; x < WIDTH; x++)
    g_assert_true (!is_filled (&columns, x) || has_start_near (run, &axis, x, slack, columns.nodes[x]));
}

/* Lengths are powers of two, so that no rounding comes between the two ways of finding a column. */
static void
test_every_zoom (void)
{
  g_autoptr (FgProfile) profile = test_make_busy_thread (200000, 5000);
  g_autoptr (FgSliceMipmaps) mipmaps = fg_slice_mipmaps_new (profile);
  guint n_in_mipmap = 0;

  for (gint64 length_ns = 1024; length_ns < 4 * profile->duration_ns; length_ns *= 2)
    for (gint64 place = 0; place < 5; place++)
      for (guint32 row = 0; row < 2; row++)
        {
          FgRange view = { place * profile->duration_ns / 5, place * profile->duration_ns / 5 + length_ns };

          check_view (profile->tracks, row, view, NULL);
          for (gint64 cells = 1; cells <= 2; cells++)
            {
              const FgSliceMipmap *mipmap =
                  fg_slice_mipmaps_find (mipmaps, 0, row, length_ns / WIDTH / cells);

              check_view (profile->tracks, row, view, mipmap);
              n_in_mipmap += mipmap != NULL;
            }
        }
  g_assert_cmpuint (n_in_mipmap, >, 100);
  g_assert_null (fg_slice_mipmaps_find (mipmaps, 0, 2, G_MAXINT64));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/columns/every-zoom", test_every_zoom);
  return g_test_run ();
}
