#include "test-load.h"

#include <string.h>

#define MAX_KEPT_INPUTS 20
#define MAX_KEPT_BYTES 6144

char *
test_data_path (const char *relative)
{
  return g_test_build_filename (G_TEST_DIST, "data", relative, NULL);
}

GBytes *
test_data_bytes (const char *relative)
{
  g_autofree char *path = test_data_path (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);
  return bytes;
}

/* For build-aux/fuzz, which takes the first few inputs of each test as seeds. */
static void
keep_input (const void *data, gssize size)
{
  static char *test_path;
  static guint n_kept;
  const char *folder = g_getenv ("FG_TEST_INPUTS");

  if (size < 0)
    size = (gssize) strlen (data);
  if (folder == NULL || size == 0 || size > MAX_KEPT_BYTES)
    return;
  if (g_strcmp0 (test_path, g_test_get_path ()) != 0)
    {
      g_free (test_path);
      test_path = g_strdup (g_test_get_path ());
      n_kept = 0;
    }
  if (n_kept++ >= MAX_KEPT_INPUTS)
    return;

  g_autofree char *name = g_compute_checksum_for_data (G_CHECKSUM_SHA1, data, size);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_assert_true (g_file_set_contents (path, data, size, NULL));
}

GPtrArray *
test_try_load_bytes (const void *data, gssize size, const char *name, GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, size, NULL);
  g_autoptr (FgSource) source = fg_source_new_for_stream (stream, name);

  keep_input (data, size);
  return fg_load_profiles (source, NULL, error);
}

FgProfile *
test_load_bytes (const void *data, gssize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) profiles = test_try_load_bytes (data, size, "test", &error);

  g_assert_no_error (error);
  return g_object_ref (g_ptr_array_index (profiles, 0));
}

FgProfile *
test_load (const char *relative)
{
  g_autofree char *path = test_data_path (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) profiles = fg_load_profiles (source, NULL, &error);

  g_assert_no_error (error);
  return g_object_ref (g_ptr_array_index (profiles, 0));
}

gboolean
test_has_warning (const FgProfile *profile, const char *part)
{
  for (guint32 i = 0; i < profile->n_warnings; i++)
    if (strstr (profile->warnings[i].text, part) != NULL)
      return TRUE;
  return FALSE;
}

/* Returns: whether it has a warning that is more than a note. */
gboolean
test_is_damaged (const FgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_warnings; i++)
    if (!profile->warnings[i].is_note)
      return TRUE;
  return FALSE;
}

/* Returns: (transfer full): FgLoadOptions.values with one option, or none if @text is NULL. */
GHashTable *
test_new_option_values (const char *id, const char *text)
{
  GHashTable *values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  if (text != NULL)
    g_hash_table_insert (values, g_strdup (id), g_strdup (text));
  return values;
}
