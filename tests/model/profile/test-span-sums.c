/* Prepared sums, and subtracting a selection's gaps, give what a scan of every span gives. */
#include "fg-aggregate.h"
#include "fg-span-sums.h"
#include "test-busy-thread.h"

#define N_CALLS 300000

static const guint8 all_tracks[] = { TRUE };

static void
assert_same_times (const FgCallTree *tree, const FgCallTree *expected)
{
  g_assert_cmpuint (tree->n_nodes, ==, expected->n_nodes);
  g_assert_cmpuint (tree->n_nodes, >, 0);
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      g_assert_cmpuint (tree->nodes[i].id, ==, expected->nodes[i].id);
      g_assert_cmpfloat (fg_call_tree_get_figures (tree, &tree->nodes[i]).self_ns, ==,
                         fg_call_tree_get_figures (expected, &expected->nodes[i]).self_ns);
      g_assert_cmpfloat (fg_call_tree_get_figures (tree, &tree->nodes[i]).total_ns, ==,
                         fg_call_tree_get_figures (expected, &expected->nodes[i]).total_ns);
    }
}

/* With many names, the inner row's blocks are too varied to be given sums. */
static void
test_prepared (gconstpointer n_names)
{
  static const gsize edges[] = { 0,      1,      8191,   8192,   8193,   131072,
                                 262144, 299999, 300000, 393216, 599999, 600000 };
  g_autoptr (FgProfile) plain = test_make_busy_thread (N_CALLS, GPOINTER_TO_UINT (n_names));
  g_autoptr (FgProfile) prepared = test_make_busy_thread (N_CALLS, GPOINTER_TO_UINT (n_names));
  FgProfile *profiles[] = { plain, prepared };

  fg_span_sums_prepare (prepared);
  fg_span_sums_prepare (prepared);
  for (gsize first = 0; first < G_N_ELEMENTS (edges); first++)
    for (gsize last = first; last < G_N_ELEMENTS (edges); last++)
      {
        g_autofree FgSpanSums *tallies = g_new0 (FgSpanSums, 2 * plain->n_nodes);
        g_autofree guint8 *is_added = g_new0 (guint8, 2 * plain->n_nodes);
        gsize size = plain->n_nodes * sizeof *tallies;

        for (gsize i = 0; i < 2; i++)
          {
            const FgTrack *track = profiles[i]->tracks;

            fg_span_sums_add (profiles[i], track,
                              (FgSpanRange){ track->spans + edges[first], track->spans + edges[last] },
                              tallies + i * plain->n_nodes, is_added + i * plain->n_nodes);
          }
        g_assert_cmpmem (tallies, size, tallies + plain->n_nodes, size);
        g_assert_cmpmem (is_added, plain->n_nodes, is_added + plain->n_nodes, plain->n_nodes);
      }
}

static gboolean
is_mostly_true (gsize frame, gconstpointer unused)
{
  return frame % 11 != 3;
}

/* The frames' edges fall inside calls. */
static void
test_gaps_subtracted (void)
{
  g_autoptr (FgProfile) profile = test_make_busy_thread (N_CALLS, 12);
  g_autoptr (FgFrameSet) frames = fg_frame_set_new ("test", FG_COST_FRAME_TIME, 0);
  FgFrame all[700];
  gint64 step_ns = profile->duration_ns / (gint64) G_N_ELEMENTS (all);

  for (gint64 i = 0; i < (gint64) G_N_ELEMENTS (all); i++)
    all[i] = FG_FRAME_INIT (i * step_ns, (i + 1) * step_ns);
  frames->frames = all;
  frames->n_frames = G_N_ELEMENTS (all);

  g_autoptr (FgSelection) selection = fg_selection_new_where (frames, 5, 690, is_mostly_true, NULL);
  g_autoptr (FgCallTree) expected = fg_aggregate (profile, selection, all_tracks);
  fg_span_sums_prepare (profile);

  g_autoptr (FgCallTree) tree = fg_aggregate_full (profile, selection, all_tracks, FG_TIMES_ONLY);
  assert_same_times (tree, expected);
  g_assert_true (isnan (fg_call_tree_get_figures (tree, &tree->nodes[0]).max_ns));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/prepared-sums/few-names", GUINT_TO_POINTER (12), test_prepared);
  g_test_add_data_func ("/prepared-sums/many-names", GUINT_TO_POINTER (60), test_prepared);
  g_test_add_func ("/prepared-sums/gaps-subtracted", test_gaps_subtracted);
  return g_test_run ();
}
