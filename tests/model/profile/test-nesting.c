/* From loose slices to a call tree. */
#include <string.h>

#include "fg-call-tree-filter.h"
#include "test-profile-text.h"

#define DEEP 100000

typedef struct
{
  const char *path;
  const char *sketch; /* in nanoseconds */
  const char *tree;   /* depth first: path=total */
  const char *warning;
} NestCase;

static const NestCase nest_cases[] = {
  { "/nest/inside", "a:0-10 b:2-5", "a=10 a/b=3" },
  { "/nest/written-at-end", "c:3-4 b:2-5 a:0-10", "a=10 a/b=3 a/b/c=1" },
  { "/nest/adjacent", "a:0-6 b:6-10", "a=6 b=4" },
  { "/nest/same-start", "b:0-4 a:0-10", "a=10 a/b=4" },
  { "/nest/same-end", "b:6-10 a:0-10", "a=10 a/b=4" },
  { "/nest/alike-first-is-outer", "b:0-5 a:0-5", "b=5 b/a=5" },
  { "/nest/recursion", "a:0-10 a:1-9 a:2-3", "a=10 a/a=8 a/a/a=1" },
  { "/nest/empty-at-start", "z:0-0 a:0-5", "a=5 a/z=0" },
  { "/nest/empty-at-end", "a:0-5 z:5-5", "a=5 z=0" },
  { "/nest/empty-twice", "y:5-5 z:5-5", "y=0 z=0" },
  { "/nest/threads-apart", "a:0-10 #other b:2-5", "a=10 b=3" },
  { "/nest/unfinished", "a:0-9000 ?b:4000-90000", "a=9000 a/b=5000" },
  { "/nest/sticks-out-a-little", "a:0-9000 b:4000-10000", "a=9000 a/b=5000", "cut to fit" },
  { "/nest/starts-a-little-early", "a:0-9000 b:8500-12000", "a=8500 b=3500", "cut to fit" },
  { "/nest/tie-cuts-the-later", "a:0-9000 b:8500-9500", "a=9000 a/b=500", "cut to fit" },
  { "/nest/overlap", "a:0-9000 b:4000-10001", "a=9000 b=6001", "extra lane" },
  { "/nest/overlap-nests-on-its-lane", "a:0-9000 b:4000-20000 c:5000-15000", "b=16000 b/c=10000 a=9000",
    "extra lane" },
  { "/nest/async-is-flat", "~a:0-10 ~b:2-5 ~c:4-11", "a=10 c=7 b=3" },
};

static void
test_nest (gconstpointer data)
{
  const NestCase *row = data;
  g_autoptr (FgProfile) profile = test_profile_from_text (row->sketch, 1);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (GString) text = g_string_new (NULL);
  const char *path[8] = { NULL };

  memset (scope->tracks, TRUE, profile->n_tracks);

  const FgCallTree *tree = fg_scope_get_tree (scope);
  for (const FgCallTreeNode *node = tree->nodes; node < tree->nodes + tree->n_nodes; node++)
    {
      path[node->depth] = profile->symbols[node->symbol].name;
      path[node->depth + 1] = NULL;

      g_autofree char *joined = g_strjoinv ("/", (GStrv) path);
      g_string_append_printf (text, "%s%s=%g", text->len > 0 ? " " : "", joined,
                              fg_call_tree_get_figures (tree, node).total_ns);
    }
  g_assert_cmpstr (text->str, ==, row->tree);
  g_assert_cmpuint (profile->n_warnings, ==, row->warning != NULL);
  if (row->warning != NULL)
    g_assert_nonnull (strstr (profile->warnings[0].text, row->warning));
}

/* Two functions call each other, and each call has 2 ms of its own. */
static FgProfile *
build_deep (FgLayer layer)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("deep", "Deep");
  guint32 track =
      fg_builder_add_track (builder, fg_builder_add_thread (builder, "main"), layer, FG_TRACK_TIMED);
  guint32 node = fg_builder_get_root (builder, track);

  for (gint64 depth = 0; depth < DEEP; depth++)
    {
      guint32 symbol =
          fg_builder_add_symbol (builder, &(FgSymbol){ .name = depth % 2 == 0 ? "even" : "odd" });

      if (layer == FG_LAYER_SLICES)
        fg_builder_add_slice (builder, track, depth * FG_MS, 2 * (DEEP - depth) * FG_MS, symbol, 0);
      else
        {
          node = fg_builder_add_node (builder, node, symbol);
          fg_builder_add_sample (builder, track, 2 * depth * FG_MS, node, 0);
        }
    }
  if (layer == FG_LAYER_SAMPLES)
    fg_builder_measure_samples (builder, track, FG_SECOND, 2 * FG_MS);
  return fg_builder_finish (builder);
}

static void
test_deep (gconstpointer layer)
{
  g_autoptr (FgProfile) profile = build_deep (GPOINTER_TO_INT (layer));
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autofree char *functions = test_dup_table (scope, "functions", "name,self_ms,total_ms");
  g_autoptr (FgCallTree) merged =
      fg_call_tree_reshape (fg_scope_get_tree (scope), &(FgShape){ .merges_tracks = TRUE });

  g_assert_cmpuint (profile->tracks[0].height, ==, DEEP);
  g_assert_cmpstr (functions, ==, "even,100000,200000 odd,100000,199998");
  g_assert_cmpuint (merged->nodes[DEEP - 1].depth, ==, DEEP - 1);

  g_autoptr (FgTable) tree =
      test_make_table ("tree", scope, &(FgTableOptions){ .filter = "odd", .sort_id = "total_ms" });
  g_assert_cmpuint (fg_table_get_n_rows (tree), ==, DEEP / 2);
  g_assert_cmpuint (fg_table_get_row (tree, DEEP / 2 - 1)->depth, ==, DEEP / 2 - 1);
}

/* More lanes than are searched in full, and more disorder than insertion sorts. */
static void
test_pile_of_overlaps (void)
{
  g_autoptr (GString) sketch = g_string_new (NULL);

  for (int i = 500; i-- > 0;)
    g_string_append_printf (sketch, "a:%d-%d%s", i, 1000 + i, i > 0 ? " " : "");

  g_autoptr (FgProfile) profile = test_profile_from_text (sketch->str, FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autofree char *functions = test_dup_table (scope, "functions", "calls,min_ms,max_ms");
  g_assert_cmpstr (functions, ==, "500,1000,1000");
  g_assert_cmpuint (profile->tracks[0].n_rows, ==, 500);
  g_assert_cmpuint (profile->warnings[0].count, ==, 499);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (nest_cases, test_nest);
  g_test_add_func ("/nest/pile-of-overlaps", test_pile_of_overlaps);
  g_test_add_data_func ("/deep/slices", GINT_TO_POINTER (FG_LAYER_SLICES), test_deep);
  g_test_add_data_func ("/deep/samples", GINT_TO_POINTER (FG_LAYER_SAMPLES), test_deep);
  return g_test_run ();
}
