#include "fg-source-file.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_FILE_SIZE (8 << 20)
#define MAX_PATH_PARTS 64
/* A text view lays out a line all at once, and a minified script is one line. */
#define MAX_LINE_BYTES 2000
#define ATTRIBUTES "standard::type,standard::is-symlink,standard::size,time::modified"

/* Windows ignores dots and spaces at the end of a name, so ".. " may be ".." there. */
static gboolean
may_lead_up (const char *name)
{
  return g_str_has_prefix (name, "..") && name[strspn (name, ". ")] == '\0';
}

/* Splits a path or URL into names, and drops all up to the last "..", drive or scheme.
 * @is_relative: (out): whether the names are the whole path, from some folder of the project.
 * Returns: (transfer full) (element-type utf8) */
static GPtrArray *
split_path (const char *path, gboolean *is_relative)
{
  g_autofree char *decoded = NULL;

  if (strstr (path, "://") != NULL)
    decoded = g_uri_unescape_segment (path, path + strcspn (path, "?#"), NULL);

  g_auto (GStrv) parts = g_strsplit_set (decoded != NULL ? decoded : path, "/\\", -1);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  *is_relative = path[0] != '/' && path[0] != '\\';
  for (gsize i = 0; parts[i] != NULL; i++)
    if (may_lead_up (parts[i]) || strchr (parts[i], ':') != NULL)
      {
        *is_relative = FALSE;
        g_ptr_array_set_size (names, 0);
      }
    else if (parts[i][0] != '\0' && !g_str_equal (parts[i], "."))
      g_ptr_array_add (names, g_strdup (parts[i]));
  return names;
}

/* Goes down from @folder one name at a time, so that no link is followed.
 * Returns: (transfer full) (nullable): the file, with its @info; NULL if it is missing, or with @error set.
 */
static GFile *
descend (GFile *folder, const GPtrArray *names, guint first, GFileInfo **info, GError **error)
{
  g_autoptr (GFile) file = g_object_ref (folder);

  for (guint i = first; i < names->len; i++)
    {
      g_autoptr (GFile) child = g_file_get_child (file, g_ptr_array_index (names, i));

      g_set_object (&file, child);
      g_clear_object (info);
      *info = g_file_query_info (file, ATTRIBUTES, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
      if (*info == NULL)
        return NULL;
      /* On Windows a link has the type of what it leads to. */
      if (g_file_info_get_attribute_boolean (*info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK))
        {
          g_autofree char *name = g_file_get_parse_name (file);

          g_clear_error (error);
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                       _ ("%s is a link, and links are not followed. Choose the folder that it leads to."),
                       name);
          return NULL;
        }
    }
  return g_steal_pointer (&file);
}

/* A path from another machine matches by its longest tail. A relative path must match whole, so that a
 * library's file is not mistaken for one of the same name; the folder itself may be one of its parts. */
static GFile *
find_file (const char *path, const char *const *folder_uris, GFileInfo **info, GError **error)
{
  gboolean is_relative = FALSE;
  g_autoptr (GPtrArray) names = split_path (path, &is_relative);
  g_autoptr (GError) refusal = NULL;

  for (guint first = 0; first < names->len && names->len <= MAX_PATH_PARTS; first++)
    for (gsize i = 0; folder_uris[i] != NULL; i++)
      {
        g_autoptr (GFile) folder = g_file_new_for_uri (folder_uris[i]);
        g_autofree char *folder_name = g_file_get_basename (folder);

        if (is_relative && first > 0 && g_strcmp0 (folder_name, g_ptr_array_index (names, first - 1)) != 0)
          continue;

        GFile *file = descend (folder, names, first, info, &refusal);
        if (file != NULL)
          return file;
      }
  if (refusal != NULL)
    g_propagate_error (error, g_steal_pointer (&refusal));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s is not in the chosen source folders."),
                 path);
  return NULL;
}

static gboolean
is_newer_than (GFileInfo *info, GFile *recording)
{
  g_autoptr (GFileInfo) other =
      recording != NULL ? g_file_query_info (recording, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, NULL)
                        : NULL;

  return other != NULL && g_file_info_has_attribute (other, G_FILE_ATTRIBUTE_TIME_MODIFIED)
         && g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED)
                > g_file_info_get_attribute_uint64 (other, G_FILE_ATTRIBUTE_TIME_MODIFIED);
}

static gboolean
matches_by_name_alone (const char *path, GFile *file)
{
  gboolean is_relative = FALSE;
  g_autoptr (GPtrArray) names = split_path (path, &is_relative);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *folder_name = g_file_get_basename (folder);

  return names->len > 1 && g_strcmp0 (folder_name, g_ptr_array_index (names, names->len - 2)) != 0;
}

/* Returns: (transfer full) */
static char *
dup_shown_text (const char *bytes, gsize size)
{
  g_autofree char *text = g_utf8_make_valid (bytes, (gssize) size);
  GString *shown = g_string_sized_new (size);

  for (const char *line = text; *line != '\0';)
    {
      const char *end = line + strcspn (line, "\r\n");
      const char *next = end + strspn (end, "\r\n");
      const char *cut = end - line > MAX_LINE_BYTES ? g_utf8_prev_char (line + MAX_LINE_BYTES) : end;

      g_string_append_len (shown, line, cut - line);
      g_string_append (shown, cut < end ? "…" : "");
      g_string_append_len (shown, end, next - end);
      line = next;
    }
  return g_string_free (shown, FALSE);
}

/* @recording: (nullable): the profile's own file. Returns: (transfer full) (nullable) */
FgSourceFile *
fg_source_file_read (const char *path, const char *const *folder_uris, GFile *recording, GError **error)
{
  g_autoptr (GFileInfo) info = NULL;
  g_autoptr (GFile) file = find_file (path, folder_uris, &info, error);
  g_autofree char *bytes = NULL;
  gsize size = 0;

  if (file == NULL)
    return NULL;
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR || g_file_info_get_size (info) > MAX_FILE_SIZE)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                   _ ("%s is not a plain file of at most 8 MiB."), path);
      return NULL;
    }
  if (!g_file_load_contents (file, NULL, &bytes, &size, NULL, error))
    return NULL;

  FgSourceFile *self = g_new (FgSourceFile, 1);
  *self = (FgSourceFile){ g_object_ref (file), dup_shown_text (bytes, size), is_newer_than (info, recording),
                          matches_by_name_alone (path, file) };
  return self;
}

void
fg_source_file_free (FgSourceFile *self)
{
  g_object_unref (self->file);
  g_free (self->text);
  g_free (self);
}
