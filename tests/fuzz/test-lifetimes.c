/* What a tab does, without its window: opening, following, exporting, and closing at any moment. Nothing may
 * outlive it. The leak checker sees what is lost at the end, and "build-aux/test threads" the races. */
#include <glib/gstdio.h>

#include "fg-document.h"
#include "fuzz-streams.h"
#include "fuzz-targets.h"
#include "heap-size.h"
#include "test-load.h"

#define N_OPENINGS 100
#define N_TO_WARM_UP 20
/* The thread pool grows when it likes. */
#define HEAP_SLACK_BYTES 8192

static const char *const samples[] = {
  "hashlink/one-slow-frame.dump",
  "chrome/other-phases.json",
  "chrome/v8-special-nodes.cpuprofile",
  "perfetto/android.pftrace",
  "cprh/local-time.cprh",
  "tracy/small-v0.14.tracy",
  "redprofiler/capture-b",
  "frametimes/two-runs-bom.json",
  "frametimes/mixed-processes.csv",
  "frametimes/frame-generation.csv",
  "etl/small.etl",
  "xperf/synthetic",
  "core-profiler/online-mixed.txt",
  "folded/game.folded",
};

static gint n_alive;

static void
count_death (gpointer object)
{
  g_atomic_int_add (&n_alive, -1);
  g_main_context_wakeup (NULL);
}

/* A weak reference would report too soon: before a worker has freed what the object holds. */
static void
watch (gpointer object)
{
  g_atomic_int_inc (&n_alive);
  g_object_set_data_full (object, "watched", object, count_death);
}

/* An object that leaks makes the test run out of time. */
static void
wait_until_all_are_freed (void)
{
  while (g_atomic_int_get (&n_alive) > 0)
    g_main_context_iteration (NULL, TRUE);
}

static FgDocument *
open_document (FgProfile *profile)
{
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  FgDocument *document = fg_document_new (scope, NULL);

  watch (profile);
  watch (document);
  return document;
}

static void
wait_for_results (FgDocument *document)
{
  while (fg_document_get_results (document) == NULL || fg_document_get_overview (document) == NULL)
    g_main_context_iteration (NULL, TRUE);
}

/* Leaves every job running, with another request behind it. */
static void
keep_busy (FgDocument *document)
{
  g_autoptr (FgScope) scope = fg_scope_ref (fg_document_get_scope (document));

  fg_document_compare_with (document, FG_SIDE_BASE, scope);
  fg_document_set_page (document, "tree");
  fg_document_set_search (document, "e", FALSE, NULL);
  if (scope->frames->n_frames > 0)
    fg_document_select_frame (document, scope->frames->n_frames - 1);
}

/* Two in three are closed while their sums are under way. */
static void
open_and_close (const char *path, guint round)
{
  g_autoptr (FgProfile) profile = test_load (path);
  g_autoptr (FgDocument) document = open_document (profile);

  if (round % 3 == 0)
    g_assert_null (fg_document_get_results (document));
  else
    wait_for_results (document);
  if (round % 3 == 2)
    keep_busy (document);
}

static void
test_open_and_close (gconstpointer path)
{
  gsize least_early = G_MAXSIZE;
  gsize least_late = G_MAXSIZE;

  for (guint round = 0; round < N_OPENINGS; round++)
    {
      open_and_close (path, round);
      wait_until_all_are_freed ();
      if (round >= N_TO_WARM_UP / 2 && round < N_TO_WARM_UP)
        least_early = MIN (least_early, get_heap_size ());
      if (round >= N_OPENINGS - N_TO_WARM_UP / 2)
        least_late = MIN (least_late, get_heap_size ());
    }
  g_test_message ("The heap went from %" G_GSIZE_FORMAT " to %" G_GSIZE_FORMAT " bytes", least_early,
                  least_late);
  g_assert_cmpuint (least_late, <=, least_early + HEAP_SLACK_BYTES);
}

typedef struct
{
  char *path;
  FgSource *source;
  FgLoadOptions options;
  GThread *thread;
  GError *error;
  gint has_ended; /* atomic */
  GAsyncQueue *updates;
} Load;

static gpointer
load_in_thread (gpointer data)
{
  Load *self = data;
  GPtrArray *profiles = fg_load_profiles (self->source, &self->options, &self->error);

  g_atomic_int_set (&self->has_ended, TRUE);
  return profiles;
}

static void
queue_update (GPtrArray *profiles, gpointer updates)
{
  g_async_queue_push (updates, profiles);
}

static void
start_load (Load *self, GBytes *content, gboolean follows)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("frameglass-XXXXXX", &stream, NULL);

  *self = (Load){ .path = g_file_get_path (file),
                  .source = fg_source_new_for_file (file),
                  .updates = g_async_queue_new_full ((GDestroyNotify) g_ptr_array_unref) };
  self->options = (FgLoadOptions){ .cancellable = g_cancellable_new (),
                                   .follows = follows,
                                   .on_update = follows ? queue_update : NULL,
                                   .update_data = self->updates,
                                   .updates_at_once = TRUE };
  g_assert_true (g_file_set_contents_full (self->path, g_bytes_get_data (content, NULL),
                                           (gssize) g_bytes_get_size (content), G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
  self->thread = g_thread_new ("load", load_in_thread, self);
}

/* Returns: whether it was still under way. */
static gboolean
cancel_load (Load *self)
{
  g_cancellable_cancel (self->options.cancellable);

  g_autoptr (GPtrArray) profiles = g_thread_join (self->thread);
  if (profiles == NULL)
    g_assert_error (self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error (&self->error);
  g_object_unref (self->options.cancellable);
  g_async_queue_unref (self->updates);
  fg_source_free (self->source);
  g_remove (self->path);
  g_free (self->path);
  return profiles == NULL;
}

/* Several megabytes, so that it is inflated on a thread of its own. */
static GBytes *
make_gzipped_trace (void)
{
  GString *text = g_string_new ("[");

  for (guint i = 0; i < 40000; i++)
    g_string_append_printf (
        text, "{\"name\":\"f%u\",\"ph\":\"X\",\"pid\":1,\"tid\":%u,\"ts\":%u,\"dur\":%u}%50s,\n", i % 97,
        i % 3, i * 10, i % 7 + 1, "");

  g_autoptr (GBytes) plain = g_string_free_to_bytes (text);
  return fuzz_gzip (plain);
}

static void
test_cancel_load (void)
{
  g_autoptr (GBytes) trace = make_gzipped_trace ();

  for (guint quarter = 0; quarter <= 5; quarter++)
    {
      Load load;

      start_load (&load, trace, FALSE);
      while (quarter > 0 && fg_source_get_progress (load.source) < quarter / 4.0
             && !g_atomic_int_get (&load.has_ended))
        g_usleep (100);

      gboolean was_cancelled = cancel_load (&load);
      if (quarter == 5)
        g_assert_false (was_cancelled);
    }
}

static void
export_in_thread (GTask *task, gpointer source, gpointer profile, GCancellable *cancellable)
{
  fuzz_use_profile (profile, 0);
  g_task_return_boolean (task, TRUE);
}

static void
start_export (FgProfile *profile)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_set_task_data (task, g_object_ref (profile), g_object_unref);
  g_task_run_in_thread (task, export_in_thread);
}

/* Workers read one profile at once, and so race to make what it makes on first use. */
static void
test_export_while_closing (gconstpointer path)
{
  FgProfile *profile = test_load (path);
  FgDocument *document = open_document (profile);

  start_export (profile);
  start_export (profile);
  keep_busy (document);
  g_object_unref (document);
  g_object_unref (profile);
  wait_until_all_are_freed ();
}

static void
append_frames (const char *path, guint first, guint count)
{
  FILE *file = g_fopen (path, "ab");

  for (guint i = first; i < first + count; i++)
    g_assert_cmpint (fprintf (file, "game.exe,40,0x1A0,%u,%u\n", i + 1, i % 50 == 49 ? 90 : 10), >, 0);
  g_assert_cmpint (fclose (file), ==, 0);
}

/* Snapshots share their arrays with a builder that goes on adding to them. */
static void
test_close_while_following (void)
{
  static const char head[] = "Application,ProcessID,SwapChainAddress,TimeInSeconds,msBetweenPresents\n";
  g_autoptr (GBytes) content = g_bytes_new_static (head, sizeof head - 1);
  FgDocument *document = NULL;
  Load load;

  start_load (&load, content, TRUE);
  append_frames (load.path, 0, 200);
  for (guint step = 1; step <= 6; step++)
    {
      g_autoptr (GPtrArray) update = g_async_queue_pop (load.updates);
      FgProfile *profile = g_ptr_array_index (update, 0);

      append_frames (load.path, step * 200, 200);
      if (document == NULL)
        document = open_document (profile);
      else
        {
          watch (profile);
          g_assert_true (fg_document_grow (document, profile));
        }
      start_export (profile);
      while (g_main_context_iteration (NULL, FALSE))
        ;
    }
  g_object_unref (document);
  g_assert_true (cancel_load (&load));
  wait_until_all_are_freed ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *opening = g_strconcat ("/lifetimes/open-and-close/", samples[i], NULL);
      g_autofree char *exporting = g_strconcat ("/lifetimes/export-while-closing/", samples[i], NULL);

      g_test_add_data_func (opening, samples[i], test_open_and_close);
      g_test_add_data_func (exporting, samples[i], test_export_while_closing);
    }
  g_test_add_func ("/lifetimes/cancel-load", test_cancel_load);
  g_test_add_func ("/lifetimes/close-while-following", test_close_while_following);
  return g_test_run ();
}
