/* The samples of tests/data, in the form that a target takes. */
#include <string.h>

#include "fuzz-streams.h"
#include "fuzz-targets.h"
#include "test-tracy-capture.h"

/* Short inputs run faster, and every loader reads a cut file. */
#define MAX_SEED_BYTES 6144
#define MAX_MEMBER_BYTES 480

static GBytes *
load (const char *path)
{
  char *content = NULL;
  gsize size = 0;

  g_assert_true (g_file_get_contents (path, &content, &size, NULL));

  g_autoptr (GBytes) bytes = g_bytes_new_take (content, size);
  if (g_str_has_suffix (path, ".gz"))
    return fuzz_convert (bytes, g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  if (g_str_has_suffix (path, ".cprh"))
    return fuzz_convert (bytes, g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_RAW));
  return g_steal_pointer (&bytes);
}

/* Takes @name and @bytes. */
static void
add_seed (GHashTable *seeds, char *name, GBytes *bytes)
{
  g_hash_table_insert (seeds, name,
                       g_bytes_new_from_bytes (bytes, 0, MIN (g_bytes_get_size (bytes), MAX_SEED_BYTES)));
  g_bytes_unref (bytes);
}

static GPtrArray *
list_samples (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  g_assert_nonnull (dir);
  for (const char *name = g_dir_read_name (dir); name != NULL; name = g_dir_read_name (dir))
    if (!g_str_equal (name, "README.md"))
      g_ptr_array_add (names, g_strdup (name));
  return names;
}

static void
append_member (GString *out, const char *name, GBytes *bytes, gsize max_size)
{
  g_string_append_printf (out, "%c%s\n", FUZZ_FILE_MARK, name);
  g_string_append_len (out, g_bytes_get_data (bytes, NULL),
                       (gssize) MIN (g_bytes_get_size (bytes), max_size));
}

/* One seed for the folder, and one for each file alone. */
static void
add_folder (GHashTable *seeds, const char *folder_name, const char *folder)
{
  g_autoptr (GPtrArray) names = list_samples (folder);
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = g_ptr_array_index (names, i);
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (GBytes) bytes = load (path);
      GString *alone = g_string_new (NULL);

      append_member (all, name, bytes, MAX_MEMBER_BYTES);
      append_member (alone, name, bytes, MAX_SEED_BYTES);
      add_seed (seeds, g_strconcat (folder_name, "-", name, NULL), g_string_free_to_bytes (alone));
    }
  add_seed (seeds, g_strdup (folder_name), g_string_free_to_bytes (all));
}

static void
add_encodings (GHashTable *seeds, const char *name, GBytes *bytes)
{
  g_autoptr (GBytes) wide = fuzz_convert (bytes, g_charset_converter_new ("UTF-16", "UTF-8", NULL));

  add_seed (seeds, g_strconcat (name, ".gz", NULL), fuzz_gzip (bytes));
  add_seed (seeds, g_strconcat (name, ".utf16", NULL), g_bytes_ref (wide));
  add_seed (seeds, g_strconcat (name, ".utf16.gz", NULL), fuzz_gzip (wide));
}

/* Returns: name → GBytes */
GHashTable *
fuzz_make_seeds (const FuzzTarget *target, const char *data_folder)
{
  GHashTable *seeds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_autofree char *folder = g_build_filename (data_folder, target->samples, NULL);
  g_autoptr (GPtrArray) names = list_samples (folder);

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = g_ptr_array_index (names, i);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        {
          add_folder (seeds, name, path);
          continue;
        }

      GBytes *bytes = load (path);
      if (target->run == fuzz_text
          && g_utf8_validate_len (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL))
        add_encodings (seeds, name, bytes);
      if (g_str_has_suffix (name, ".tracy"))
        add_seed (seeds, g_strconcat (name, ".unpacked", NULL), test_tracy_unpack (bytes));
      add_seed (seeds, g_strdup (name), bytes);
    }
  return seeds;
}
