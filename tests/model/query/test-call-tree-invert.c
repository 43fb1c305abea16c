/* Bottom-up, callers, callees, folded recursion and hiding. */
#include <string.h>

#include "fg-call-tree-match.h"
#include "test-profile-text.h"

#define RECURSIVE "m:0-20 f:0-10 g:1-8 f:2-6 g:12-19 f:13-15"

typedef struct
{
  const char *path;
  const char *sketch;
  FgDirection direction;
  const char *function;
  gboolean folds;
  const char *hidden;
  const char *expected; /* depth, name, self, total, calls */
} Case;

static const Case cases[] = {
  { "/turn/bottom-up", "m:0-10 f:0-6 #w f:0-1", FG_BOTTOM_UP, NULL, FALSE, NULL,
    "0,f,7,7,2 1,m,6,6,1 0,m,4,10,1" },
  { "/turn/callers", RECURSIVE, FG_CALLERS, "f", FALSE, NULL,
    "0,f,9,12,3 1,m,3,10,1 1,g,6,6,2 2,m,2,2,1 2,f,4,4,1 3,m,4,4,1" },
  { "/turn/callees", RECURSIVE, FG_CALLEES, "f", FALSE, NULL, "0,f,5,12,2 1,g,3,7,1 2,f,4,4,1" },
  { "/turn/unknown-function", RECURSIVE, FG_CALLERS, "z", FALSE, NULL, "" },
  { "/turn/no-function", RECURSIVE, FG_CALLEES, NULL, FALSE, NULL, "" },
  { "/turn/fold", "f:0-10 f:1-9 f:2-5 g:3-4 g:6-8", FG_TOP_DOWN, NULL, TRUE, NULL, "0,f,7,10,3 1,g,3,3,2" },
  { "/turn/fold-bottom-up", "m:0-11 f:0-10 f:1-9", FG_BOTTOM_UP, NULL, TRUE, NULL,
    "0,f,10,10,2 1,m,10,10,2 0,m,1,11,1" },
  { "/turn/hide", "m:0-10 f:0-6 g:1-3 g:7-8", FG_TOP_DOWN, NULL, FALSE, "f", "0,m,3,10,1 1,g,3,3,2" },
  { "/turn/hide-group", "x.a:0-10 x.b:0-6 g:1-3", FG_TOP_DOWN, NULL, FALSE, "x", "0,g,2,2,1" },
  { "/turn/hide-then-fold", "f:0-10 g:1-8 f:2-6", FG_TOP_DOWN, NULL, TRUE, "g", "0,f,7,10,2" },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (FgProfile) profile = test_profile_from_text (row->sketch, FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  FgTableOptions options = { .direction = row->direction,
                             .function = (char *) row->function,
                             .folds_recursion = row->folds };
  if (row->hidden != NULL)
    fg_scope_replace (&scope, fg_scope_with_hidden (scope, (char *[]){ (char *) row->hidden, NULL }, NULL));

  g_autofree char *text =
      test_dup_arranged_table (scope, "tree", &options, "depth,name,self_ms,total_ms,calls");
  g_assert_cmpstr (text, ==, row->expected);
}

#define N_STACKS 12
#define MAX_DEPTH 7

/* A letter for each frame. The one at index i lasts i + 1 nanoseconds. */
typedef char Stacks[N_STACKS][MAX_DEPTH + 1];

static FgProfile *
make_random_profile (GRand *random, Stacks stacks)
{
  g_autoptr (GString) sketch = g_string_new (NULL);

  for (int i = 0; i < N_STACKS; i++)
    {
      int depth = g_rand_int_range (random, 1, MAX_DEPTH + 1);

      g_string_append (sketch, i == 0 ? "*" : (i == N_STACKS / 2 ? " #other *" : " *"));
      for (int k = 0; k < depth; k++)
        {
          stacks[i][k] = (char) g_rand_int_range (random, 'a', 'd');
          g_string_append_printf (sketch, "%s%c", k > 0 ? ";" : "", stacks[i][k]);
        }
      g_string_append_printf (sketch, ":%d-%d", 100 * i, 101 * i + 1);
    }
  return test_profile_from_text (sketch->str, 1);
}

/* Checks each row against a search of the stacks' text for the row's path. */
static void
check_rows (const FgCallTree *tree, FgDirection direction, Stacks stacks)
{
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      char path[MAX_DEPTH + 1] = "";
      double self_ns = 0;
      double total_ns = 0;

      for (guint32 node = i, k = 0; node != FG_NONE; node = tree->nodes[node].parent)
        path[k++] = tree->profile->symbols[tree->nodes[node].symbol].name[0];
      if (direction == FG_CALLEES)
        g_strreverse (path);
      for (int k = 0; k < N_STACKS; k++)
        {
          const char *outermost = strchr (stacks[k], 'a') != NULL ? strchr (stacks[k], 'a') : "";

          if (direction == FG_CALLEES ? strcmp (outermost, path) == 0 : g_str_has_suffix (stacks[k], path))
            self_ns += k + 1;
          if (direction == FG_CALLEES ? g_str_has_prefix (outermost, path) : strstr (stacks[k], path) != NULL)
            total_ns += k + 1;
        }
      g_assert_cmpfloat (fg_call_tree_get_figures (tree, &tree->nodes[i]).self_ns, ==, self_ns);
      g_assert_cmpfloat (fg_call_tree_get_figures (tree, &tree->nodes[i]).total_ns, ==, total_ns);
      if (direction != FG_CALLERS)
        g_assert_cmpfloat (tree->nodes[i].width, ==, direction == FG_CALLEES ? total_ns : self_ns);
    }
}

static void
test_against_naive (void)
{
  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      Stacks stacks = { "" };
      g_autoptr (FgProfile) profile = make_random_profile (random, stacks);
      g_autoptr (FgScope) scope = fg_scope_new (profile);

      for (FgDirection direction = FG_BOTTOM_UP; direction <= FG_CALLEES; direction++)
        {
          g_autoptr (FgCallTree) tree = fg_table_options_shape_tree (
              &(FgTableOptions){ .direction = direction, .function = "a" }, fg_scope_get_tree (scope), FALSE);
          double width = 0;

          for (int k = 0; k < N_STACKS; k++)
            width += direction == FG_BOTTOM_UP || strchr (stacks[k], 'a') != NULL ? k + 1 : 0;
          g_assert_cmpfloat (tree->width, ==, width);
          check_rows (tree, direction, stacks);
        }
    }
}

static const FgCallTreeNode *
find_path (const FgCallTree *tree, guint64 id)
{
  for (guint32 i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].id == id)
      return &tree->nodes[i];
  return NULL;
}

/* Matching a bottom-up tree gives what inverting the other tree too would. */
static void
check_match (FgCallTree *own, FgCallTree *other, gboolean folds)
{
  FgTableOptions options = { .direction = FG_BOTTOM_UP, .folds_recursion = folds };
  g_autoptr (FgCallTree) tree = fg_table_options_shape_tree (&options, own, FALSE);
  g_autoptr (FgCallTree) inverse = fg_table_options_shape_tree (&options, other, FALSE);
  g_autofree FgMatchedTimes *times = fg_call_tree_match_times (tree, g_object_ref (other), &options, 2);
  g_autofree double *widths = fg_call_tree_match_widths (tree, g_object_ref (other), &options, FALSE, 2);

  g_assert_cmpuint (tree->n_nodes, >, 0);
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const FgCallTreeNode *twin = find_path (inverse, tree->nodes[i].id);
      FgFigures figures = twin != NULL ? fg_call_tree_get_figures (inverse, twin) : (FgFigures){ 0 };

      g_assert_cmpfloat (times[i].self_ns, ==, 2 * figures.self_ns);
      g_assert_cmpfloat (times[i].total_ns, ==, 2 * figures.total_ns);
      g_assert_cmpfloat (widths[i], ==, twin != NULL ? 2 * twin->width : 0);
    }
}

static void
test_match_against_inverse (void)
{
  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      Stacks stacks = { "" };
      g_autoptr (FgProfile) profile = make_random_profile (random, stacks);
      g_autoptr (FgScope) whole = fg_scope_new (profile);
      g_autoptr (FgCallTree) first =
          fg_aggregate (profile, whole->selection, (const guint8[]){ TRUE, FALSE });

      check_match (fg_scope_get_tree (whole), first, seed % 2 == 0);
      check_match (first, fg_scope_get_tree (whole), seed % 2 == 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/turn/against-naive", test_against_naive);
  g_test_add_func ("/turn/match-against-inverse", test_match_against_inverse);
  return g_test_run ();
}
