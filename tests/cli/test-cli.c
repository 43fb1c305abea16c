/* The real frameglass-cli, run in a folder that holds a copy of the demo, "demo", and some bad input. */
#include <cairo.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#include "test-folder.h"

#define FUNCTION_IDS                                                                                         \
  "name,file,line,group,self_ms,total_ms,self_pct,total_pct,calls,self_samples,total_samples,mean_ms,"       \
  "min_ms,max_ms,self_per_frame_ms,calls_per_frame,main_ms,worker_ms"

typedef struct
{
  int status;
  char *out;
  char *err;
} Run;

static void
run_clear (Run *self)
{
  g_free (self->out);
  g_free (self->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static void
write_file (const char *name, const char *data, gssize size)
{
  g_assert_true (g_file_set_contents_full (name, data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static GBytes *
read_file (const char *name)
{
  g_autoptr (GFile) file = g_file_new_for_path (name);
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, NULL);

  g_assert_nonnull (bytes);
  return bytes;
}

static void
enter_folder (gpointer unused, gconstpointer data)
{
  g_autoptr (GBytes) demo = read_file (DEMO_PATH);
  gssize size = (gssize) g_bytes_get_size (demo);

  test_enter_new_folder ();
  write_file ("demo", g_bytes_get_data (demo, NULL), size);
  write_file ("cut", g_bytes_get_data (demo, NULL), size / 2);
  write_file ("empty", "", 0);
  write_file ("letter", "Dear reader\n", -1);
  g_assert_no_errno (g_mkdir ("folder", 0700));
}

/* Whatever was asked, the inputs are as they were. */
static void
leave_folder (gpointer unused, gconstpointer data)
{
  g_autoptr (GBytes) demo = read_file (DEMO_PATH);
  g_autoptr (GBytes) copy = read_file ("demo");
  g_autoptr (GBytes) letter = read_file ("letter");

  g_assert_true (g_bytes_equal (demo, copy));
  g_assert_cmpstr (g_bytes_get_data (letter, NULL), ==, "Dear reader\n");
  /* Windows does not remove a file that is open. */
  g_assert_nonnull (freopen (DEMO_PATH, "rb", stdin));
  test_remove_folder ();
}

/* @arguments are split as by a shell. Standard input is the demo. */
static Run
run (const char *arguments)
{
  g_autofree char *program = g_shell_quote (CLI_PATH);
  g_autofree char *line = g_strconcat (program, " ", arguments, NULL);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDIN_INHERIT | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  Run result = { 0 };

  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  g_assert_nonnull (freopen ("demo", "rb", stdin));
  g_subprocess_launcher_unsetenv (launcher, "LANGUAGE");

  g_autoptr (GSubprocess) process =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) words, &error);
  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (process, NULL, NULL, &result.out, &result.err, &error);
  g_assert_no_error (error);
  if (result.err[0] != '\0')
    g_test_message ("%s", result.err);
  g_assert_true (g_subprocess_get_if_exited (process));
  result.status = g_subprocess_get_exit_status (process);
  return result;
}

static char *
dup_output (const char *arguments)
{
  g_auto (Run) result = run (arguments);

  g_assert_cmpint (result.status, ==, 0);
  return g_steal_pointer (&result.out);
}

static JsonObject *
dup_json (const char *arguments)
{
  g_autofree char *line = g_strconcat (arguments, " --format json", NULL);
  g_autofree char *text = dup_output (line);
  g_autoptr (JsonNode) root = json_from_string (text, NULL);

  g_assert_nonnull (root);
  return json_node_dup_object (root);
}

static double
sum_column (const char *arguments, const char *id)
{
  g_autoptr (JsonObject) root = dup_json (arguments);
  JsonArray *rows = json_object_get_array_member (root, "rows");
  double sum = 0;

  for (guint i = 0; i < json_array_get_length (rows); i++)
    sum += json_object_get_double_member (json_array_get_object_element (rows, i), id);
  return sum;
}

static void
assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_test_fail_printf ("“%.600s” does not match “%s”", text, pattern);
}

typedef struct
{
  const char *name;
  const char *ids; /* more may follow */
} TableCase;

static const TableCase table_cases[] = {
  { "info", "key,value" },
  { "tracks", "name,layer,kind,busy_ms" },
  { "functions", FUNCTION_IDS },
  { "tree", "track,depth," FUNCTION_IDS },
  { "groups", FUNCTION_IDS },
  { "frames", "frame,start_ms,duration_ms,cost_ms,busy_ms,budget_ms" },
  { "stats", "key,value,unit" },
  { "counters", "name,unit,role,min,mean,max,first,last" },
  { "markers", "time_ms,duration_ms,name,track" },
};

/* The three formats hold the same rows, and every JSON row has every column. */
static void
test_table (gpointer unused, gconstpointer data)
{
  const TableCase *table = data;
  g_autofree char *plain = g_strdup_printf ("%s demo", table->name);
  g_autofree char *as_csv = g_strdup_printf ("%s demo --format csv", table->name);
  g_autofree char *text = dup_output (plain);
  g_autofree char *csv = dup_output (as_csv);
  g_autoptr (JsonObject) json = dup_json (plain);
  g_auto (GStrv) text_lines = g_strsplit (text, "\n", -1);
  g_auto (GStrv) csv_lines = g_strsplit (csv, "\n", -1);
  g_auto (GStrv) ids = g_strsplit (csv_lines[0], ",", -1);
  JsonArray *rows = json_object_get_array_member (json, "rows");

  g_assert_true (g_str_has_prefix (csv, table->ids));
  g_assert_cmpuint (g_strv_length (csv_lines), ==, json_array_get_length (rows) + 2);
  g_assert_cmpuint (g_strv_length (text_lines), ==, g_strv_length (csv_lines));
  for (guint row = 0; row < json_array_get_length (rows); row++)
    for (gsize i = 0; ids[i] != NULL; i++)
      g_assert_true (json_object_has_member (json_array_get_object_element (rows, row), ids[i]));
}

typedef struct
{
  const char *name;
  const char *arguments;
  int status;
  const char *pattern; /* of the output or, with a status, of the one line of complaint */
} RunCase;

static const RunCase run_cases[] = {
  { "version", "--version", 0, "frameglass-cli " FG_VERSION "\n" },
  { "help", "--help", 0, "*functions*markers*--frames*" },
  { "info", "info demo --format csv", 0, "*\nformat,hashlink\n*\nframes,600\n*\nsamples,25213\n*" },
  { "text", "functions demo", 0, "Name *Self (ms)*\nphysics.ContactSolver.solveVelocities * 696.96 *" },
  { "spreadsheet", "info demo --format spreadsheet", 0, "\xef\xbb\xbfkey,value\n*" },
  { "options-first", "--format=csv --frames=7 stats demo", 0, "*\nframes,1,\n*" },
  { "frames", "stats demo --frames 120-180 --format csv", 0, "*\nframes,61,\n*" },
  { "frame-list", "stats demo --frames 1-3,600 --format csv", 0, "*\nframes,4,\n*" },
  { "time", "markers demo --time 5s-6000000us --format csv", 0, "*track\n5070.??????,,alarm raised,Main\n" },
  { "between", "markers demo --between 'loading level' 'level loaded' --format csv", 0,
    "*track\n2267.??????,,loading level,Main\n" },
  { "budget", "stats demo --budget 1 --format csv", 0, "*\nover_budget,600,\n*" },
  { "tiny-budget", "stats demo --budget 0.0000001 --format csv", 0, "*\nover_budget,600,\n*" },
  { "sort", "functions demo --sort total_ms --format json", 0,
    "*\"rows\": [\n  {\"name\": \"*\"total_pct\": 100,*solveVelocities*" },
  { "ascending", "markers demo --sort name --ascending", 0, "*alarm*autosave*barrel*game*level*loading*" },
  { "descending", "markers demo --sort time_ms", 0, "*autosave*barrel*alarm*game*" },
  { "filter", "markers demo --filter BARREL --format csv", 0, "*track\n6599.??????,,barrel exploded,Main\n" },
  { "track", "functions demo --track Main --layer samples --profile 1", 0, "*solveVelocities*" },
  { "absent-layer", "functions demo --layer async --format json", 0, "*\"rows\": [\n]*layer “async”*" },
  { "output-dash", "info demo -o -", 0, "*hashlink*" },

  { "missing-file", "info nothing", 1, "nothing: There is no such file" },
  { "empty-file", "info empty", 1, "empty: The file is empty" },
  { "no-profile", "info letter", 1, "letter: This is not a profile*" },
  { "folder", "info folder", 1, "folder: *folder*" },
  { "failure-keeps-output", "info empty -o letter", 1, "empty: *" },
  { "output-nowhere", "info demo -o nowhere/out", 1, "nowhere/out was not written: *" },
  { "output-is-folder", "info demo -o folder", 1, "folder was not written: *" },
  { "output-is-input", "info demo -o ./demo", 1, "*never writes to its input" },
  { "output-is-standard-input", "info - -o demo", 1, "*never writes to its input" },

  { "no-arguments", "", 2, "*--help*" },
  { "no-file", "info", 2, "info takes one file" },
  { "two-files", "info demo demo", 2, "info takes one file" },
  { "unknown-table", "chairs demo", 2, "*“chairs”*" },
  { "unknown-option", "info demo --chairs", 2, "*--chairs*" },
  { "unknown-format", "info demo --format xml", 2, "*“xml”*" },
  { "unknown-layer", "info demo --layer top", 2, "*“top”*" },
  { "unknown-track", "functions demo --track Nobody", 2, "demo: *“Nobody”*" },
  { "unknown-column", "functions demo --sort size", 2, "demo: *“size”*self_ms*" },
  { "unknown-frame-mark", "frames demo --frame-by nothing", 2, "demo: *“nothing”*" },
  { "unknown-marker", "frames demo --between autosave nothing", 2, "demo: *“nothing”*" },
  { "one-marker", "frames demo --between autosave", 2, "*two markers" },
  { "no-such-profile", "info demo --profile 2", 2, "demo: *1 profile" },
  { "frames-outside", "frames demo --frames 600-601 -o letter", 2, "demo: *1 to 600" },
  { "time-outside", "frames demo --time 11s-12s", 2, "demo: *outside*" },
  { "two-ranges", "frames demo --frames 1 --time 1-2", 2, "*only one*" },
  { "compare-unchanged", "compare demo --to demo --fail-over 0 --format csv", 0, "name,base,new,*,same,*" },
  { "compare-options-between", "compare demo --format csv demo --to demo --table stats demo", 0,
    "*\nframes,600,600,0,0,,,,\n*" },
  { "compare-short", "compare demo --to=demo --frames 1-50 --fail-over 0 --format json", 0,
    "*the gate passes*" },
  { "compare-cause-gone",
    "compare demo --to demo --base-range 131-260 --frames 1-130 --table causes --fail-over 500 --format csv",
    0, "name,*loadLevel,*,gone,*" },
  { "compare-no-new", "compare demo demo", 2, "*--to NEW*" },
  { "compare-bad-limit", "compare demo --to demo --fail-over 5x", 2, "*“5x”" },
  { "compare-bad-table", "compare demo --to demo --table tree", 2, "*“tree”" },
  { "gate-elsewhere", "stats demo --fail-over 5", 2, "*after compare" },
  { "runs-of-folder", "runs . --filter demo --format csv", 0, "file,label,frames,*demo,demo,600,*" },
  { "runs-of-empty-folder", "runs folder", 1, "*folder: *no capture*" },
  { "runs-bad-baseline", "runs demo --baseline clean", 2, "*“clean”*“demo”" },
  { "bad-budget", "stats demo --budget 16,6", 2, "*“16,6”" },
  { "control-characters", "'a\n\033b' demo", 2, "*“a\\n\\x1bb”*" },
};

static void
test_run (gpointer unused, gconstpointer data)
{
  const RunCase *row = data;
  g_auto (Run) result = run (row->arguments);
  g_autofree char *complaint = g_strdup_printf ("frameglass-cli: %s\n", row->pattern);

  g_assert_cmpint (result.status, ==, row->status);
  if (row->status == 0)
    {
      assert_matches (result.out, row->pattern);
      return;
    }
  g_assert_cmpstr (result.out, ==, "");
  g_assert_cmpstr (strchr (result.err, '\n'), ==, "\n");
  assert_matches (result.err, complaint);
}

static void
test_figures_agree (gpointer unused, gconstpointer data)
{
  double self_ms = sum_column ("functions demo --frames 120-180", "self_ms");
  double halves_ms = sum_column ("tree demo --frames 120-137", "self_ms")
                     + sum_column ("groups demo --frames 138-180", "self_ms");

  g_assert_cmpfloat (self_ms, >, 500);
  g_assert_cmpfloat_with_epsilon (self_ms, halves_ms, 1e-6);
  g_assert_cmpfloat_with_epsilon (self_ms, sum_column ("frames demo --frames 120-180", "busy_ms"), 1e-6);
  g_assert_cmpfloat_with_epsilon (self_ms, sum_column ("tracks demo --frames 120-180", "busy_ms"), 1e-6);
  g_assert_cmpfloat_with_epsilon (self_ms / 61,
                                  sum_column ("functions demo --frames 120-180", "self_per_frame_ms"), 1e-6);
}

static void
test_standard_input_and_output_file (gpointer unused, gconstpointer data)
{
  g_autofree char *expected = dup_output ("tree demo --frames 137 --format csv");
  g_auto (Run) result = run ("tree - --frames 137 --format csv -o cut");
  g_autoptr (GBytes) written = read_file ("cut");

  g_assert_cmpint (result.status, ==, 0);
  g_assert_cmpstr (result.out, ==, "");
  g_assert_cmpstr (result.err, ==, "");
  g_assert_cmpstr (g_bytes_get_data (written, NULL), ==, expected);
}

static void
test_cut_file (gpointer unused, gconstpointer data)
{
  g_autofree char *expected = dup_output ("functions demo --frames 1-100 --format csv");
  g_auto (Run) result = run ("functions cut --frames 1-100 --format csv");
  g_autoptr (JsonObject) json = dup_json ("info cut");

  g_assert_cmpint (result.status, ==, 0);
  g_assert_cmpstr (result.out, ==, expected);
  assert_matches (result.err, "frameglass-cli: warning: cut: *");
  g_assert_nonnull (strstr (
      result.err, json_array_get_string_element (json_object_get_array_member (json, "warnings"), 0)));
}

static void
test_frame_by (gpointer unused, gconstpointer data)
{
  write_file ("trace",
              "[{\"ph\":\"X\",\"name\":\"tick\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":1000},"
              "{\"ph\":\"X\",\"name\":\"tick\",\"pid\":1,\"tid\":1,\"ts\":5000,\"dur\":2000}]",
              -1);

  g_autofree char *frames = dup_output ("frames trace --frame-by tick --format csv");
  g_auto (Run) without = run ("frames trace --frames 1");
  assert_matches (frames, "*\n1,0,5,5,1,*\n2,5,2,2,2,*");
  g_assert_cmpint (without.status, ==, 2);
  assert_matches (without.err, "*trace: *no frames*");
}

static void
add_test (const char *group, const char *name, gconstpointer data, GTestFixtureFunc function)
{
  g_autofree char *path = g_strdup_printf ("/cli/%s/%s", group, name);

  g_test_add_vtable (path, 0, data, enter_folder, function, leave_folder);
}

static void
write_steady_trace (const char *name, guint cost_us)
{
  g_autoptr (GString) trace = g_string_new ("[");

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (trace,
                            "%s{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"step\",\"ts\":%u,\"dur\":%u}",
                            i > 0 ? "," : "", i * 16000, cost_us);
  g_string_append_c (trace, ']');
  write_file (name, trace->str, -1);
}

static void
test_gate (gpointer unused, gconstpointer data)
{
  write_steady_trace ("before", 4000);
  write_steady_trace ("after", 5000);

  g_auto (Run) failed = run ("compare before --to after --frame-by step --fail-over 20 --format csv");
  g_assert_cmpint (failed.status, ==, 3);
  g_assert_nonnull (strstr (failed.out, "\nstep,4,5,1,25,0,slower,"));
  g_assert_nonnull (strstr (failed.err, "step is 25.0% slower"));
  g_free (dup_output ("compare before --to after --frame-by step --fail-over 25"));
  g_free (dup_output ("compare after --to before --frame-by step --fail-over 0"));

  g_auto (Run) new_cause =
      run ("compare demo --to demo --base-range 1-130 --frames 131-260 --table causes --fail-over 500");
  g_assert_cmpint (new_cause.status, ==, 3);
  assert_matches (new_cause.err, "*There is 1 new hitch*loadLevel is a new cause of hitches*");
}

static void
check_view (const char *view)
{
  static const char *const formats[][2] = { { "svg", "<?xml" }, { "PNG", "\x89PNG" }, { "pdf", "%PDF" } };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *name = g_strconcat ("out.", formats[i][0], NULL);
      g_autofree char *line =
          g_strdup_printf ("render %s demo --frames 120-180 --width 640 -o %s", view, name);

      g_free (dup_output (line));

      g_autoptr (GBytes) bytes = read_file (name);
      g_assert_true (g_str_has_prefix (g_bytes_get_data (bytes, NULL), formats[i][1]));
      g_assert_cmpuint (g_bytes_get_size (bytes), >, 3000);
    }

  /* Its last rows have more than background, so the height fits the content. */
  cairo_surface_t *image = cairo_image_surface_create_from_png ("out.PNG");
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);
  int count = 640 * cairo_image_surface_get_height (image);
  int n_edges = 0;
  g_assert_cmpint (cairo_image_surface_get_width (image), ==, 640);
  for (int i = count * 3 / 4; i < count; i++)
    n_edges += pixels[i] != pixels[i - 1];
  g_assert_cmpint (n_edges, >, 100);
  cairo_surface_destroy (image);
}

static void
test_render (gpointer unused, gconstpointer data)
{
  static const char *const views[] = { "timeline", "flame", "chart", "histogram" };

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    check_view (views[i]);
}

static void
test_export (gpointer unused, gconstpointer data)
{
  write_file ("trace",
              "[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":9000},{\"ph\":\"X\",\"name\":\"b\",\"ts\":1000,"
              "\"dur\":3000},"
              "{\"ph\":\"b\",\"name\":\"endless\",\"ts\":0,\"id\":1}]",
              -1);

  g_auto (Run) cut = run ("export trace trace --time 2-5 -o part");
  g_autofree char *stacks = dup_output ("export folded part");
  g_assert_cmpint (cut.status, ==, 0);
  g_assert_true (g_str_has_prefix (cut.err, "frameglass-cli: note: trace: Async spans that never end"));
  g_assert_cmpstr (stacks, ==, "a 1000\na;b 2000\n");
}

static void
test_export_refusals (gpointer unused, gconstpointer data)
{
  static const char *const lines[] = {
    "render",
    "render demo -o out.svg",
    "render pie demo -o out.svg",
    "render flame demo",
    "render flame demo -o out.gif",
    "render flame demo --width 5 -o out.svg",
    "render histogram trace -o out.svg",
    "export demo",
    "export trace demo demo",
    "export folded demo --format csv",
    "functions demo --dark",
  };

  write_file ("trace", "[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":9}]", -1);
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_auto (Run) result = run (lines[i]);

      g_assert_cmpint (result.status, ==, 2);
      g_assert_cmpstr (result.out, ==, "");
      g_assert_false (g_file_test ("out.svg", G_FILE_TEST_EXISTS));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (table_cases); i++)
    add_test ("table", table_cases[i].name, &table_cases[i], test_table);
  for (gsize i = 0; i < G_N_ELEMENTS (run_cases); i++)
    add_test (run_cases[i].status == 0 ? "done" : "refused", run_cases[i].name, &run_cases[i], test_run);
  add_test ("done", "figures-agree", NULL, test_figures_agree);
  add_test ("done", "standard-input-and-output-file", NULL, test_standard_input_and_output_file);
  add_test ("done", "cut-file", NULL, test_cut_file);
  add_test ("done", "frame-by", NULL, test_frame_by);
  g_test_add_vtable ("/cli/gate", 0, NULL, enter_folder, test_gate, leave_folder);
  g_test_add_vtable ("/cli/render", 0, NULL, enter_folder, test_render, leave_folder);
  g_test_add_vtable ("/cli/export", 0, NULL, enter_folder, test_export, leave_folder);
  g_test_add_vtable ("/cli/export-refusals", 0, NULL, enter_folder, test_export_refusals, leave_folder);
  return g_test_run ();
}
