/* A key file for each run. It is edited in place, so keys that this release does not know survive. */
#include "fg-saved-ranges.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "fg-file-write.h"

#define HEADER_GROUP "Frameglass Ranges"
#define RANGE_PREFIX "Range "
#define FORMAT_VERSION 1

/* G_DEFINE_QUARK is avoided: threads would race to fill its cache. */
GQuark
fg_store_error_quark (void)
{
  return g_quark_from_static_string ("fg_store_error");
}

/* Held from reading a file until it has been written again. */
static GMutex store_lock;

static void
free_range (gpointer data)
{
  FgSavedRange *range = data;

  g_free (range->name);
  g_free (range->range);
  g_free (range->frame_by);
  g_free (range);
}

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "frameglass", "ranges", NULL);
}

static char *
dup_path (const char *fingerprint)
{
  g_autofree char *folder = dup_folder ();
  g_autofree char *name = g_strconcat (fingerprint, ".ini", NULL);

  return g_build_filename (folder, name, NULL);
}

static gboolean
fail (GError **error, const char *what, const char *path, const char *cause)
{
  g_autofree char *shown = g_filename_display_name (path);

  g_set_error (error, FG_STORE_ERROR, FG_STORE_ERROR_FAILED, "%s: %s: %s", what, shown, cause);
  return FALSE;
}

/* Returns: (transfer full) (nullable) (element-type FgSavedRange): NULL if one of them is incomplete. */
static GPtrArray *
list_ranges (GKeyFile *keys)
{
  g_autoptr (GPtrArray) ranges = g_ptr_array_new_with_free_func (free_range);
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  for (gsize i = 0; groups[i] != NULL; i++)
    {
      if (!g_str_has_prefix (groups[i], RANGE_PREFIX))
        continue;

      FgSavedRange *range = g_new (FgSavedRange, 1);
      range->name = g_key_file_get_string (keys, groups[i], "Name", NULL);
      range->range = g_key_file_get_string (keys, groups[i], "Range", NULL);
      range->frame_by = g_key_file_get_string (keys, groups[i], "FrameBy", NULL);
      g_ptr_array_add (ranges, range);
      if (range->name == NULL || range->range == NULL
          || (range->frame_by == NULL && g_key_file_has_key (keys, groups[i], "FrameBy", NULL)))
        return NULL;
    }
  return g_steal_pointer (&ranges);
}

/* Always sets @error: to say where the file went, or why it could not go. */
static void
set_aside (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  for (guint number = 1;; number++)
    {
      g_autofree char *new_path = g_strdup_printf ("%s.damaged-%u", path, number);
      g_autofree char *shown = g_filename_display_name (new_path);
      g_autoptr (GFile) target = g_file_new_for_path (new_path);
      g_autoptr (GError) cause = NULL;

      if (g_file_move (file, target, G_FILE_COPY_NO_FALLBACK_FOR_MOVE, NULL, NULL, NULL, &cause))
        g_set_error (error, FG_STORE_ERROR, FG_STORE_ERROR_DAMAGED,
                     _ ("The file of saved ranges was damaged, and has been set aside as %s"), shown);
      else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
        continue;
      else
        fail (error, _ ("The file of saved ranges is damaged, and cannot be set aside"), path,
              cause->message);
      return;
    }
}

static GKeyFile *
new_keys (void)
{
  GKeyFile *keys = g_key_file_new ();

  g_key_file_set_integer (keys, HEADER_GROUP, "Version", FORMAT_VERSION);
  return keys;
}

/* Returns: (transfer full) (nullable): a valid file's keys; with no ranges if there is no file. */
static GKeyFile *
read_keys (const char *path, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = NULL;
  gsize size = 0;

  if (!g_file_get_contents (path, &text, &size, &cause))
    {
      if (cause->code == G_FILE_ERROR_NOENT || cause->code == G_FILE_ERROR_NOTDIR)
        return new_keys ();
      fail (error, _ ("The saved ranges cannot be read"), path, cause->message);
      return NULL;
    }

  /* GKeyFile keeps what it parsed before an error, so a later format's version is still read if its header
   * is the same. */
  gboolean is_valid = g_key_file_load_from_data (
                          keys, text, size, G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, NULL)
                      && g_utf8_validate_len (text, size, NULL);
  gint64 version = g_key_file_get_int64 (keys, HEADER_GROUP, "Version", NULL);
  if (version > FORMAT_VERSION)
    {
      g_autofree char *shown = g_filename_display_name (path);

      g_set_error (error, FG_STORE_ERROR, FG_STORE_ERROR_NEWER,
                   _ ("A newer version of Frameglass saved this profile’s ranges, so they cannot be shown or "
                      "changed: %s"),
                   shown);
      return NULL;
    }

  g_autoptr (GPtrArray) ranges = is_valid && version == FORMAT_VERSION ? list_ranges (keys) : NULL;
  if (ranges != NULL)
    return g_steal_pointer (&keys);
  set_aside (path, error);
  return NULL;
}

static gboolean
write_keys (const char *path, GKeyFile *keys, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) cause = NULL;
  gsize size = 0;
  char *text = g_key_file_to_data (keys, &size, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, size);

  if (g_mkdir_with_parents (folder, 0700) != 0)
    {
      const char *reason = g_strerror (errno);

      return fail (error, _ ("The ranges cannot be saved"), folder, reason);
    }
  return fg_file_write (file, bytes, NULL, &cause)
         || fail (error, _ ("The ranges cannot be saved"), path, cause->message);
}

/* Returns: (transfer full) (nullable): the group of the range called @name. */
static char *
find_group (GKeyFile *keys, const char *name)
{
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  for (gsize i = 0; groups[i] != NULL; i++)
    {
      g_autofree char *candidate = g_key_file_get_string (keys, groups[i], "Name", NULL);

      if (g_str_has_prefix (groups[i], RANGE_PREFIX) && g_strcmp0 (candidate, name) == 0)
        return g_strdup (groups[i]);
    }
  return NULL;
}

static char *
dup_free_group (GKeyFile *keys)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *group = g_strdup_printf (RANGE_PREFIX "%u", number);

      if (!g_key_file_has_group (keys, group))
        return g_steal_pointer (&group);
    }
}

/* Text that is not UTF-8 would make the whole file count as damaged. @text: (nullable) */
static void
set_text (GKeyFile *keys, const char *group, const char *key, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  if (valid != NULL)
    g_key_file_set_string (keys, group, key, valid);
  else
    g_key_file_remove_key (keys, group, key, NULL);
}

/* A damaged file is reported only once, because it is then renamed.
 * Returns: (transfer full) (nullable) (element-type FgSavedRange): the oldest first; empty if there is no
 * file. */
GPtrArray *
fg_saved_ranges_load (const char *fingerprint, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store_lock);
  g_autofree char *path = dup_path (fingerprint);
  g_autoptr (GKeyFile) keys = read_keys (path, error);

  return keys != NULL ? list_ranges (keys) : NULL;
}

/* Replaces a range of the same name. A damaged file is set aside, and a new one begun. */
gboolean
fg_saved_ranges_put (const char *fingerprint, const FgSavedRange *range, GError **error)
{
  g_return_val_if_fail (range->name != NULL && range->range != NULL, FALSE);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store_lock);
  g_autofree char *path = dup_path (fingerprint);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GKeyFile) keys = read_keys (path, &cause);

  if (g_error_matches (cause, FG_STORE_ERROR, FG_STORE_ERROR_DAMAGED))
    keys = new_keys ();
  if (keys == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  g_autofree char *group = find_group (keys, range->name);
  if (group == NULL)
    group = dup_free_group (keys);
  set_text (keys, group, "Name", range->name);
  set_text (keys, group, "Range", range->range);
  set_text (keys, group, "FrameBy", range->frame_by);
  return write_keys (path, keys, error);
}

/* It is no error if there is no such range. */
gboolean
fg_saved_ranges_remove (const char *fingerprint, const char *name, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store_lock);
  g_autofree char *path = dup_path (fingerprint);
  g_autoptr (GKeyFile) keys = read_keys (path, error);

  if (keys == NULL)
    return FALSE;

  g_autofree char *group = find_group (keys, name);
  if (group == NULL)
    return TRUE;
  g_key_file_remove_group (keys, group, NULL);
  return write_keys (path, keys, error);
}

/* Returns: whether anything is stored under @fingerprint; for NULL, under any. */
gboolean
fg_saved_ranges_exist (const char *fingerprint)
{
  g_autofree char *path = fingerprint != NULL ? dup_path (fingerprint) : dup_folder ();

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* Files the ranges of @from under @to as well, each rewritten by @convert. It does nothing if @from has no
 * file, or @to has one already. The old file stays, for whoever goes back to the release that wrote it. */
gboolean
fg_saved_ranges_copy (const char *from, const char *to, FgRangeConverter convert, gpointer data,
                      GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store_lock);
  g_autofree char *old_path = dup_path (from);
  g_autofree char *new_path = dup_path (to);

  if (!fg_saved_ranges_exist (from) || fg_saved_ranges_exist (to))
    return TRUE;

  g_autoptr (GKeyFile) keys = read_keys (old_path, error);
  if (keys == NULL)
    return FALSE;

  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);
  for (gsize i = 0; groups[i] != NULL; i++)
    {
      if (!g_str_has_prefix (groups[i], RANGE_PREFIX))
        continue;

      g_autofree char *range = g_key_file_get_string (keys, groups[i], "Range", NULL);
      g_autofree char *frame_by = g_key_file_get_string (keys, groups[i], "FrameBy", NULL);
      g_autofree char *converted = convert (range, frame_by, data);
      set_text (keys, groups[i], "Range", converted);
    }
  return write_keys (new_path, keys, error);
}
