#include "test-busy-thread.h"

#include "fg-builder.h"

/* Calls two deep, in bursts. Now and then one is very long, or there is a long pause. */
FgProfile *
test_make_busy_thread (gsize n_calls, guint n_names)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);
  guint32 track = fg_builder_add_track (builder, fg_builder_add_thread (builder, "Main"), FG_LAYER_SLICES,
                                        FG_TRACK_TIMED);
  gint64 now_ns = 0;

  for (guint i = 0; i < n_names; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", i);

      fg_builder_add_symbol (builder, &(FgSymbol){ .name = name });
    }
  for (gsize i = 0; i < n_calls; i++)
    {
      gint64 length_ns = g_rand_int_range (dice, 4, g_rand_int_range (dice, 0, 5000) == 0 ? 3000000 : 900);

      for (gint64 depth = 0; depth < 2; depth++)
        fg_builder_add_slice (builder, track, now_ns + depth, length_ns - 3 * depth,
                              (guint32) g_rand_int_range (dice, 0, (gint32) n_names), 0);
      now_ns += length_ns + g_rand_int_range (dice, 0, g_rand_int_range (dice, 0, 3000) == 0 ? 3000000 : 50);
    }
  return fg_builder_finish (builder);
}
