#include <string.h>

#include "fg-call-tree-invert.h"
#include "fg-table-registry.h"
#include "test-load.h"
#include "test-profile-text.h"

/* Returns: "name=self/total" in samples for each row, with a dot for each level of depth. */
static char *
dup_rows (FgTable *owned)
{
  g_autoptr (FgTable) table = owned;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < fg_table_get_n_rows (table); i++)
    {
      g_assert_true (fg_cell_is_empty (fg_table_lookup (table, i, "self_ms")));
      g_string_append_printf (
          text, "%s%.*s%.12s=%g/%g", i > 0 ? " " : "", (int) fg_table_get_row (table, i)->depth, "....",
          fg_table_lookup (table, i, "name").text, fg_table_lookup (table, i, "self_samples").number,
          fg_table_lookup (table, i, "total_samples").number);
    }
  return g_string_free (text, FALSE);
}

static void
test_sample (void)
{
  g_autoptr (FgProfile) profile = test_load ("folded/game.folded");
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autofree char *functions = dup_rows (test_make_table ("functions", scope, NULL));
  g_autofree char *tree = dup_rows (test_make_table ("tree", scope, NULL));

  g_assert_cmpstr (functions, ==,
                   "physics step=40/40 mix=27/27 std::vector<=20/20 walk=8/8 update=5/53 audio thread=0/27 "
                   "draw=0/20 main=0/73");
  g_assert_cmpstr (tree, ==,
                   "main=0/73 .update=5/53 ..physics step=40/40 ..walk=0/8 ...walk=8/8 .draw=0/20 "
                   "..std::vector<=20/20 audio thread=0/27 .mix=27/27");
  g_assert_cmpfloat (fg_scope_get_tree (scope)->width, ==, 100);
  g_assert_cmpfloat (fg_scope_get_tree (scope)->nodes[0].width, ==, 73);

  g_autofree char *inverted =
      dup_rows (test_make_table ("tree", scope, &(FgTableOptions){ .direction = FG_BOTTOM_UP }));
  g_assert_true (g_str_has_prefix (
      inverted, "physics step=40/40 .update=40/40 ..main=40/40 mix=27/27 .audio thread=27/27 "));
}

typedef struct
{
  const char *path;
  const char *name;
  const char *text;
  const char *tree;    /* NULL if it is refused */
  const char *message; /* part of the warning or the error; NULL for no warning, or an unknown format */
} Case;

static const Case cases[] = {
  { "/folded/crlf", "x", "a;b 1\r\n\r\na;c\t2 \r\n", "a=0/3 .c=2/2 .b=1/1" },
  { "/folded/shared-prefixes", "x", "a;b;c 16\na;bb;c 8\na;b 4\na; b;;d 2\naa;b 1\n",
    "a=0/30 .b=4/22 ..c=16/16 ..d=2/2 .bb=0/8 ..c=8/8 aa=0/1 .b=1/1" },
  { "/folded/byte-order-mark", "x", "\357\273\277a;b 1\na 2\n", "a=2/3 .b=1/1" },
  { "/folded/comments", "x", "# made by 1\n#tick;b 1\n", "#tick=0/1 .b=1/1" },
  { "/folded/fractions", "x", "a;b 0.25\na;b 1.5e1\n", "a=0/15.25 .b=15.25/15.25" },
  { "/folded/huge", "x", "a;b 30000000000000000000\n", "a=0/3e+19 .b=3e+19/3e+19", "15 digits" },
  { "/folded/number-in-name", "x", "a;level 2 5\na;b 1\n", "a=0/6 .level 2=5/5 .b=1/1" },
  { "/folded/empty-frames", "x", "a;;b; 4\n", "a=0/4 .b=4/4" },
  { "/folded/bad-lines", "x.folded", "a;b 1\na -1\na 1e999\n; 3\na 1\na 1\n", "a=2/3 .b=1/1", "line 2" },
  { "/folded/cut", "x", "a;b 1\na;b 2\na;", "a=0/3 .b=3/3", "line 3" },
  { "/folded/flat-by-name", "x.folded", "a 1\nb 2\n", "b=2/2 a=1/1" },
  { "/folded/differential", "x", "a;b 1 2\nc;d 3 0\n", NULL, "two counts" },
  { "/folded/not/list", "x", "apples 1\npears 2\n" },
  { "/folded/not/prose", "x", "It failed; see page 12\nIt failed; see page 13\n" },
  { "/folded/not/log", "x", "INFO;12:00:01;served 3\nINFO;12:00:02;served 4\n" },
  { "/folded/not/dated-log", "x", "2024-05-01;served 3\n2024-05-01;served 4\n" },
  { "/folded/not/numbers", "x", "1;2;3 4\n1;5;6 7\n" },
  { "/folded/not/code", "x", "int a;int b = 1\nreturn;\n}\n" },
  { "/folded/not/misnamed", "x.folded", "Dear reader,\nhello\n" },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) profiles = test_try_load_bytes (row->text, -1, row->name, &error);

  if (row->tree == NULL)
    {
      g_assert_error (error, FG_LOAD_ERROR,
                      (row->message != NULL ? FG_LOAD_ERROR_UNSUPPORTED : FG_LOAD_ERROR_UNKNOWN));
      g_assert_true (row->message == NULL || strstr (error->message, row->message) != NULL);
      return;
    }
  g_assert_no_error (error);

  FgProfile *profile = g_ptr_array_index (profiles, 0);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autofree char *tree = dup_rows (test_make_table ("tree", scope, NULL));
  guint n_warnings = 0;

  for (guint32 i = 0; i < profile->n_warnings; i++)
    n_warnings += !profile->warnings[i].is_note;
  g_assert_cmpstr (tree, ==, row->tree);
  g_assert_cmpuint (n_warnings, ==, row->message != NULL);
  g_assert_true (row->message == NULL || test_has_warning (profile, row->message));
}

static void
test_deep (void)
{
  g_autoptr (GString) text = g_string_new ("f0");

  for (guint i = 1; i < 100000; i++)
    g_string_append_printf (text, ";f%u", i);
  g_string_append (text, " 7\n");

  g_autoptr (FgProfile) profile = test_load_bytes (text->str, (gssize) text->len);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  const FgCallTree *tree = fg_scope_get_tree (scope);
  g_autoptr (FgCallTree) inverted = fg_call_tree_invert (tree);

  g_assert_cmpuint (tree->nodes[tree->n_nodes - 1].depth, ==, 99999);
  g_assert_cmpfloat (fg_call_tree_get_figures (tree, &tree->nodes[0]).total_samples, ==, 7);
  g_assert_cmpstr (profile->symbols[inverted->nodes[0].symbol].name, ==, "f99999");
  g_assert_cmpfloat (inverted->width, ==, 7);
  g_assert_cmpuint (inverted->n_nodes, <, 1000000);
}

static void
test_minified_script (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 20000; i++)
    g_string_append (text, "a=b(c);");
  g_assert_null (test_try_load_bytes (text->str, (gssize) text->len, "x.js", &error));
  g_assert_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNKNOWN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/folded/sample", test_sample);
  g_test_add_func ("/folded/deep", test_deep);
  g_test_add_func ("/folded/not/minified-script", test_minified_script);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_case);
  return g_test_run ();
}
