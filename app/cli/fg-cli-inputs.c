#include "fg-cli-inputs.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-load.h"
#include "fg-paths.h"
#include "fg-view-load.h"

typedef struct
{
  char *file;
  GPtrArray *profiles;
} Capture;

static void
capture_clear (gpointer data)
{
  Capture *capture = data;

  g_free (capture->file);
  g_ptr_array_unref (capture->profiles);
}

static gboolean
add_capture (FgCliRuns *self, FgCli *cli, const char *file, const GPtrArray *profiles, GError **error)
{
  gboolean are_runs = fg_view_spec_counts_every_run (self->spec, profiles);

  for (guint i = 0; i < (are_runs ? profiles->len : 1); i++)
    {
      g_autoptr (GPtrArray) alone = g_ptr_array_new ();

      g_ptr_array_add (alone, g_ptr_array_index (profiles, i));

      FgScope *scope =
          fg_cli_make_scope (cli, self->spec, file, are_runs ? alone : profiles, FG_HIDDEN_MAY_LACK, error);
      if (scope == NULL)
        return FALSE;
      g_ptr_array_add (self->scopes, scope);
      g_ptr_array_add (self->files, g_filename_display_name (file));
    }
  return TRUE;
}

static gboolean
is_folder_of_captures (const char *path)
{
  g_autoptr (GFile) location = fg_file_new_for_argument (path);
  g_autoptr (FgSource) source = fg_source_new_for_file (location);

  return strcmp (path, "-") != 0 && fg_source_is_folder (source, NULL) && !fg_registry_claims (source, NULL);
}

/* The time in a file's name need not sort, so the time that the capture states comes first. */
static gint
compare_captures (gconstpointer first, gconstpointer second)
{
  const Capture *a = first;
  const Capture *b = second;
  const FgProfile *a_first = g_ptr_array_index (a->profiles, 0);
  const FgProfile *b_first = g_ptr_array_index (b->profiles, 0);
  gint order = g_strcmp0 (a_first->created, b_first->created);

  return order != 0 ? order : strcmp (a->file, b->file);
}

/* Such folders also hold notes and summaries, so what cannot be read is left out with a warning. */
static gboolean
add_folder (FgCliRuns *self, FgCli *cli, const char *path, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  g_autoptr (GArray) captures = g_array_new (FALSE, FALSE, sizeof (Capture));

  if (folder == NULL)
    return FALSE;
  g_array_set_clear_func (captures, capture_clear);
  for (const char *name = g_dir_read_name (folder); name != NULL; name = g_dir_read_name (folder))
    {
      g_autofree char *file = g_build_filename (path, name, NULL);
      g_autoptr (GError) refusal = NULL;

      if (name[0] == '.' || !g_file_test (file, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        continue;

      guint n_inputs = cli->inputs->len;
      Capture capture = { .profiles = fg_cli_load (cli, file, &refusal) };
      /* The last run's summary may be written over; a damaged capture may not. */
      if (g_error_matches (refusal, FG_LOAD_ERROR, FG_LOAD_ERROR_UNKNOWN))
        g_ptr_array_remove_range (cli->inputs, n_inputs, cli->inputs->len - n_inputs);
      if (capture.profiles == NULL)
        {
          /* Translators: %s is a file, a colon and the reason */
          g_ptr_array_add (cli->warnings, g_strdup_printf (_ ("Left out %s"), refusal->message));
          continue;
        }
      capture.file = g_steal_pointer (&file);
      g_array_append_val (captures, capture);
    }
  if (captures->len == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("The folder holds no capture that can be read"));
      fg_cli_name_file (error, path);
      return FALSE;
    }
  g_array_sort (captures, compare_captures);
  for (guint i = 0; i < captures->len; i++)
    if (!add_capture (self, cli, g_array_index (captures, Capture, i).file,
                      g_array_index (captures, Capture, i).profiles, error))
      return FALSE;
  return TRUE;
}

static gboolean
add_file (FgCliRuns *self, FgCli *cli, const char *file, GError **error)
{
  g_autoptr (GPtrArray) profiles = fg_cli_load (cli, file, error);

  return profiles != NULL && add_capture (self, cli, file, profiles, error);
}

/* Fills in @self, which starts as all zeros, with at least one run for each of @files. */
gboolean
fg_cli_runs_load (FgCliRuns *self, FgCli *cli, const FgViewSpec *spec, GStrv files, GError **error)
{
  self->scopes = g_ptr_array_new_with_free_func ((GDestroyNotify) fg_scope_unref);
  self->files = g_ptr_array_new_with_free_func (g_free);
  self->spec = spec;
  for (gsize i = 0; files[i] != NULL; i++)
    if (!(is_folder_of_captures (files[i]) ? add_folder : add_file) (self, cli, files[i], error))
      return FALSE;
  return TRUE;
}

void
fg_cli_runs_clear (FgCliRuns *self)
{
  g_clear_pointer (&self->scopes, g_ptr_array_unref);
  g_clear_pointer (&self->files, g_ptr_array_unref);
}
