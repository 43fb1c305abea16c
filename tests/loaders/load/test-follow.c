/* Live sources. The writer acts from within the load's own reads and updates, so nothing here is timed. */
#include <glib/gstdio.h>
#include <string.h>

#include "fg-table-registry.h"
#include "fg-table-writer.h"
#include "test-load.h"

#define N_SEEDS 12
#define HEADER "Application,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents\n"
#define ROW_1 "game.exe,1,0x1,0.010,10\n"
#define ROW_2 "game.exe,1,0x1,0.030,20\n"

/* A pipe that gives its bytes in random pieces, and then ends, or stays silent until the gate opens. */
G_DECLARE_FINAL_TYPE (TestPipe, test_pipe, TEST, PIPE, GInputStream)

struct _TestPipe
{
  GInputStream parent_instance;
  const char *rest;
  gsize n_left;
  GRand *random;
  gint32 largest_piece;
  GAsyncQueue *gate; /* (nullable) */
};

G_DEFINE_TYPE (TestPipe, test_pipe, G_TYPE_INPUT_STREAM)

static gssize
read_piece (GInputStream *stream, void *out, gsize room, GCancellable *cancellable, GError **error)
{
  TestPipe *self = TEST_PIPE (stream);
  gsize count = (gsize) g_rand_int_range (self->random, 1, self->largest_piece + 1);

  if (self->n_left == 0 && self->gate != NULL)
    g_async_queue_pop (self->gate);
  count = MIN (count, MIN (room, self->n_left));
  memcpy (out, self->rest, count);
  self->rest += count;
  self->n_left -= count;
  return (gssize) count;
}

static void
test_pipe_class_init (TestPipeClass *class)
{
  G_INPUT_STREAM_CLASS (class)->read_fn = read_piece;
}

static void
test_pipe_init (TestPipe *self)
{
}

static GPtrArray *
load_pieces (const char *text, guint32 seed, GAsyncQueue *gate, const FgLoadOptions *options)
{
  g_autoptr (TestPipe) pipe = g_object_new (test_pipe_get_type (), NULL);
  g_autoptr (FgSource) source = fg_source_new_for_stream (G_INPUT_STREAM (pipe), "live");
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GError) error = NULL;

  pipe->rest = text;
  pipe->n_left = strlen (text);
  pipe->random = random;
  pipe->largest_piece = (gint32) (pipe->n_left / (4 + seed * seed)) + 1;
  pipe->gate = gate;

  GPtrArray *profiles = fg_load_profiles (source, options, &error);
  g_assert_no_error (error);
  return profiles;
}

static void
append_table (GString *text, const FgTable *table)
{
  g_autoptr (GBytes) bytes = fg_table_write (table, FG_STYLE_CSV, NULL);

  g_string_append_len (text, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}

/* Every table, warning and point. */
static char *
describe (const GPtrArray *profiles)
{
  GString *text = g_string_new (NULL);
  const FgTableKind *const *kinds = fg_table_kinds_get ();

  for (guint p = 0; p < profiles->len; p++)
    {
      FgProfile *profile = g_ptr_array_index (profiles, p);
      g_autoptr (FgScope) scope = fg_scope_new (profile);

      for (gsize i = 0; kinds[i] != NULL; i++)
        {
          g_autoptr (FgTable) table = fg_table_kind_make (kinds[i], &(FgTableRequest){ scope }, NULL);

          append_table (text, table);
        }
      for (guint32 i = 0; i < profile->n_extras; i++)
        append_table (text, profile->extras[i].table);
      for (guint32 i = 0; i < profile->n_warnings; i++)
        g_string_append_printf (text, "%s %u\n", profile->warnings[i].text,
                                (guint) profile->warnings[i].count);
      for (guint32 i = 0; i < profile->n_counters; i++)
        for (gsize k = 0; k < profile->counters[i].n_points; k++)
          g_string_append_printf (text, "%a ", profile->counters[i].points[k].value);
    }
  return g_string_free (text, FALSE);
}

typedef struct
{
  GPtrArray *updates;
  GPtrArray *descriptions;
} History;

static void
record_update (GPtrArray *profiles, gpointer data)
{
  History *history = data;

  g_assert_cmpuint (profiles->len, >, 0);
  if (history->updates->len > 0)
    {
      const GPtrArray *last = g_ptr_array_index (history->updates, history->updates->len - 1);

      g_assert_cmpuint (profiles->len, >=, last->len);
      for (guint i = 0; i < last->len; i++)
        g_assert_cmpstr (FG_PROFILE (last->pdata[i])->label, ==, FG_PROFILE (profiles->pdata[i])->label);
    }
  g_ptr_array_add (history->updates, profiles);
  g_ptr_array_add (history->descriptions, describe (profiles));
}

static void
assert_pieces_equal_whole (gconstpointer text)
{
  g_autoptr (GPtrArray) whole = test_try_load_bytes (text, (gssize) strlen (text), "live", NULL);
  g_autofree char *expected = describe (whole);
  guint n_updates = 0;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GPtrArray) updates = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
      g_autoptr (GPtrArray) descriptions = g_ptr_array_new_with_free_func (g_free);
      History history = { updates, descriptions };
      FgLoadOptions options = { .on_update = record_update,
                                .update_data = &history,
                                .updates_at_once = TRUE };
      g_autoptr (GPtrArray) profiles = load_pieces (text, seed, NULL, &options);
      g_autofree char *found = describe (profiles);

      g_assert_cmpstr (found, ==, expected);
      for (guint i = 0; i < updates->len; i++)
        {
          g_autofree char *now = describe (g_ptr_array_index (updates, i));

          g_assert_cmpstr (now, ==, g_ptr_array_index (descriptions, i));
        }
      n_updates += updates->len;
    }
  g_assert_cmpuint (n_updates, >=, N_SEEDS);
}

static void
test_sample (gconstpointer relative)
{
  g_autoptr (GBytes) bytes = test_data_bytes (relative);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  assert_pieces_equal_whole (text);
}

static void
open_gate_at_second_frame (GPtrArray *update, gpointer gate)
{
  g_autoptr (GPtrArray) profiles = update;

  if (FG_PROFILE (profiles->pdata[0])->frames->n_frames == 2)
    g_async_queue_push (gate, gate);
}

/* The pipe ends only once all of it has been shown. */
static void
test_silent_pipe (gconstpointer n_noise_lines)
{
  g_autoptr (GAsyncQueue) gate = g_async_queue_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  FgLoadOptions options = { .on_update = open_gate_at_second_frame, .update_data = gate };

  for (guint i = 0; i < GPOINTER_TO_UINT (n_noise_lines); i++)
    g_string_append (text,
                     "[info] the program is still starting up, and says so at some length on every line\n");
  g_string_append (text, HEADER ROW_1 ROW_2 "game.exe,1");

  g_autoptr (GPtrArray) profiles = load_pieces (text->str, N_SEEDS, gate, &options);
  g_assert_cmpuint (FG_PROFILE (profiles->pdata[0])->frames->n_frames, ==, 2);
  g_assert_true (test_has_warning (profiles->pdata[0], "cut short"));
  g_assert_cmpint (test_has_warning (profiles->pdata[0], "no known format"), ==, text->len > 65536);
}

typedef enum
{
  END_CANCEL,
  END_CUT,
  END_REWRITE,
  END_REPLACE,
  END_DELETE,
} Ending;

typedef struct
{
  const char *path;
  Ending ending;
  GCancellable *cancellable;
  guint n_updates;
} Writer;

static void
write_in_place (const char *path, const char *mode, const char *text)
{
  FILE *file = g_fopen (path, mode);

  g_assert_nonnull (file);
  g_assert_cmpint (fputs (text, file), >=, 0);
  g_assert_cmpint (fclose (file), ==, 0);
}

static void
write_more (GPtrArray *update, gpointer data)
{
  g_autoptr (GPtrArray) profiles = update;
  Writer *writer = data;

  g_assert_cmpuint (FG_PROFILE (profiles->pdata[0])->frames->n_frames, ==, ++writer->n_updates);
  if (writer->n_updates == 1)
    write_in_place (writer->path, "ab", "0\n");
  else if (writer->ending == END_CANCEL)
    g_cancellable_cancel (writer->cancellable);
  else if (writer->ending == END_CUT)
    write_in_place (writer->path, "wb", HEADER);
  else if (writer->ending == END_REWRITE)
    write_in_place (writer->path, "wb", HEADER ROW_2 ROW_1 ROW_1 ROW_1);
  else if (writer->ending == END_REPLACE)
    g_assert_true (g_file_set_contents (writer->path, HEADER ROW_1 ROW_2 ROW_2, -1, NULL));
  else
    g_remove (writer->path);
}

static GPtrArray *
follow_file (const char *text, Writer *writer, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("follow-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "log", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  FgLoadOptions options = {
    .cancellable = cancellable, .follows = TRUE, .on_update = write_more, .update_data = writer
  };

  writer->path = path;
  writer->cancellable = cancellable;
  write_in_place (path, "wb", text);

  GPtrArray *profiles = fg_load_profiles (source, &options, error);
  g_remove (path);
  g_rmdir (folder);
  return profiles;
}

static void
test_growing_file (gconstpointer ending)
{
  static const char *const notices[] = { [END_CUT] = "was cut",
                                         [END_REWRITE] = "written over",
                                         [END_REPLACE] = "replaced",
                                         [END_DELETE] = "deleted" };
  Writer writer = { .ending = (Ending) GPOINTER_TO_UINT (ending) };
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) profiles = follow_file (HEADER ROW_1 "game.exe,1,0x1,0.030,2", &writer, &error);

  g_assert_cmpuint (writer.n_updates, ==, 2);
  if (writer.ending == END_CANCEL)
    {
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      return;
    }
  g_assert_no_error (error);

  const FgProfile *profile = g_ptr_array_index (profiles, 0);
  g_assert_cmpuint (profile->frames->n_frames, ==, 2);
  g_assert_cmpint (profile->frames->frames[1].cost_ns, ==, 20 * FG_MS);
  g_assert_true (test_has_warning (profile, notices[writer.ending]));
}

static void
test_other_format (void)
{
  static const char trace[] = "[{\"name\":\"a\",\"ph\":\"X\",\"ts\":0,\"dur\":5,\"pid\":1,\"tid\":1}]";
  Writer writer = { 0 };
  FgLoadOptions options = { .on_update = write_more, .update_data = &writer };
  g_autoptr (GPtrArray) followed = follow_file (trace, &writer, NULL);
  g_autoptr (GPtrArray) piped = load_pieces (trace, N_SEEDS, NULL, &options);

  g_assert_cmpuint (fg_profile_count_spans (followed->pdata[0], FG_LAYER_SLICES), ==, 1);
  g_assert_cmpuint (fg_profile_count_spans (piped->pdata[0], FG_LAYER_SLICES), ==, 1);
  g_assert_cmpuint (writer.n_updates, ==, 0);
}

int
main (int argc, char **argv)
{
  static const char *const samples[] = {
    "core-profiler/core-bench.txt",           "core-profiler/online-edges.txt",
    "core-profiler/online-mixed.txt",         "frametimes/decimal-commas.csv",
    "frametimes/frame-generation.csv",        "frametimes/impossible-frame.csv",
    "frametimes/mangohud-0.6.8-recorded.csv", "frametimes/mixed-processes.csv",
    "frametimes/renamed-columns.csv",
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *name = g_strconcat ("/follow/pieces/", samples[i], NULL);

      g_test_add_data_func (name, samples[i], test_sample);
    }
  g_test_add_data_func ("/follow/pieces/late-leader",
                        HEADER "menu.exe,2,0x2,0.001,5\nmenu.exe,2,0x2,0.002,NA\n" ROW_1
                               "game.exe,1,0x1,0.02,-1\n" ROW_2,
                        assert_pieces_equal_whole);
  g_test_add_data_func ("/follow/pieces/late-unit",
                        "fps,frametime\r\n,10000\r\n,10000\r\n100,10000\r\n50,20000\r\n",
                        assert_pieces_equal_whole);
  g_test_add_data_func ("/follow/pieces/late-decimal-mark",
                        "Application;MsBetweenPresents\na;1.000\na;2.000\na;16,5\na;17,5\n",
                        assert_pieces_equal_whole);
  g_test_add_data_func ("/follow/pipe/silent", GUINT_TO_POINTER (1), test_silent_pipe);
  g_test_add_data_func ("/follow/pipe/after-much-output", GUINT_TO_POINTER (5000), test_silent_pipe);
  g_test_add_data_func ("/follow/file/cancelled", GUINT_TO_POINTER (END_CANCEL), test_growing_file);
  g_test_add_data_func ("/follow/file/cut", GUINT_TO_POINTER (END_CUT), test_growing_file);
  g_test_add_data_func ("/follow/file/rewritten", GUINT_TO_POINTER (END_REWRITE), test_growing_file);
  g_test_add_data_func ("/follow/file/replaced", GUINT_TO_POINTER (END_REPLACE), test_growing_file);
  g_test_add_data_func ("/follow/file/deleted", GUINT_TO_POINTER (END_DELETE), test_growing_file);
  g_test_add_func ("/follow/other-format", test_other_format);
  return g_test_run ();
}
