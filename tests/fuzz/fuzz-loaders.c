/* Hands an input to a loader: as a file, as a slow pipe that is shown while it arrives, or as a folder. */
#include <glib/gstdio.h>
#include <string.h>

#include "fg-registry.h"
#include "fuzz-streams.h"
#include "fuzz-targets.h"
#include "test-tracy-capture.h"

#define WAY_LIVE 3
#define WAY_IN_PIECES 5
#define WAY_OTHER_TICK 6
#define MAX_FILES 16
#define MAX_PROFILES_USED 2
#define TRACY_BLOCK_BYTES 4096

static void
check_update (GPtrArray *profiles, gpointer data)
{
  GPtrArray **latest = data;

  for (guint i = 0; i < profiles->len; i++)
    fuzz_check_profile (g_ptr_array_index (profiles, i));
  g_clear_pointer (latest, g_ptr_array_unref);
  *latest = profiles;
}

void
fuzz_load_and_use (FgSource *source, guint way)
{
  g_autoptr (GPtrArray) latest = NULL;
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);
  FgLoadOptions options = { .values = values,
                            .on_update = way == WAY_LIVE ? check_update : NULL,
                            .update_data = &latest,
                            .updates_at_once = TRUE };
  g_autoptr (GError) error = NULL;

  if (way == WAY_OTHER_TICK)
    g_hash_table_insert (values, "tick-ns", "1000");

  g_autoptr (GPtrArray) profiles = fg_load_profiles (source, &options, &error);

  g_assert_true ((profiles == NULL) == (error != NULL));
  if (profiles == NULL)
    {
      g_assert_cmpstr (error->message, !=, "");
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return;
    }
  for (guint i = 0; i < profiles->len; i++)
    fuzz_check_profile (g_ptr_array_index (profiles, i));
  for (guint i = 0; i < MIN (profiles->len, MAX_PROFILES_USED); i++)
    fuzz_use_profile (g_ptr_array_index (profiles, i), way);
  if (latest != NULL)
    fuzz_use_profile (g_ptr_array_index (latest, 0), way);
}

static gboolean
is_plain_name (const char *name)
{
  return g_ascii_isalpha (name[0]) && strlen (name) < 64
         && name[strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._- ()")] == '\0';
}

/* Returns: the paths that were written. */
static GPtrArray *
write_files (const char *folder, const char *at, const char *end)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  while (at < end && paths->len < MAX_FILES)
    {
      const char *mark = memchr (at + 1, FUZZ_FILE_MARK, end - at - 1);
      const char *stop = mark != NULL ? mark : end;
      const char *name_end = memchr (at, '\n', stop - at);
      g_autofree char *name = name_end != NULL ? g_strndup (at + 1, name_end - at - 1) : NULL;

      if (name != NULL && is_plain_name (name))
        {
          char *path = g_build_filename (folder, name, NULL);

          g_assert_true (g_file_set_contents_full (path, name_end + 1, stop - name_end - 1,
                                                   G_FILE_SET_CONTENTS_NONE, 0600, NULL));
          g_ptr_array_add (paths, path);
        }
      at = stop;
    }
  return paths;
}

static void
load_folder (const char *data, gsize size, guint way)
{
  g_autofree char *folder = g_dir_make_tmp ("frameglass-fuzz-XXXXXX", NULL);
  g_autoptr (GPtrArray) paths = write_files (folder, data, data + size);
  gboolean opens_member = paths->len == 1 || (paths->len > 1 && way == WAY_IN_PIECES);
  g_autoptr (GFile) file = g_file_new_for_path (opens_member ? g_ptr_array_index (paths, 0) : folder);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);

  fuzz_load_and_use (source, way);
  for (guint i = 0; i < paths->len; i++)
    g_remove (g_ptr_array_index (paths, i));
  g_rmdir (folder);
}

/* Keeps a target's corpus from drifting into other formats. */
static gboolean
is_for_another (const FuzzTarget *self, GBytes *bytes)
{
  g_autoptr (FgReader) reader = fg_reader_new_for_bytes (bytes, G_MAXSIZE);

  fg_reader_need (reader, FG_HEAD_BYTES);

  const FgLoader *loader =
      fg_registry_find (&(FgHead){ "input", reader->pos, fg_reader_get_available (reader) });
  return loader != NULL && !g_str_equal (loader->id, self->format);
}

/* A change to compressed bytes would rarely reach the records, so inputs are compressed here. */
static GBytes *
make_file (const FuzzTarget *self, GBytes *input, guint way)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (input, &size);

  if (g_str_equal (self->name, "cprh"))
    return fuzz_convert (input, g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_RAW, 0));
  if (g_str_equal (self->name, "tracy") && size >= 5 && memcmp (data, "tracy", 5) == 0)
    return test_tracy_pack (input, way % TEST_TRACY_N_PACKINGS, TRACY_BLOCK_BYTES);
  return g_bytes_ref (input);
}

void
fuzz_loader (const FuzzTarget *self, GBytes *input, guint way)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (input, &size);

  if (size == 0)
    return;
  if (data[0] == FUZZ_FILE_MARK
      && (g_str_equal (self->name, "redprofiler") || g_str_equal (self->name, "xperf")))
    {
      load_folder (data, size, way);
      return;
    }

  g_autoptr (GBytes) bytes = make_file (self, input, way);
  if (is_for_another (self, bytes))
    return;

  g_autoptr (GInputStream) stream =
      fuzz_trickle (bytes, way == WAY_LIVE || way == WAY_IN_PIECES ? size / 7 + 1 : G_MAXSIZE);
  g_autoptr (FgSource) source = fg_source_new_for_stream (stream, "input");
  fuzz_load_and_use (source, way);
}
