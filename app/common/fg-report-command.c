#include "fg-report-command.h"

#include <string.h>

#include "fg-escape.h"
#include "fg-hide-folders.h"
#include "fg-load.h"
#include "fg-study-load.h"
#include "fg-view-arguments.h"

struct _FgReportCommand
{
  GPtrArray *arguments;   /* (element-type utf8) */
  GHashTable *identities; /* a file's argument → what tells that file from others of its name */
};

/* Returns: (transfer full) */
FgReportCommand *
fg_report_command_new (void)
{
  FgReportCommand *self = g_new (FgReportCommand, 1);

  self->arguments = g_ptr_array_new_with_free_func (g_free);
  self->identities = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
fg_report_command_free (FgReportCommand *self)
{
  g_ptr_array_unref (self->arguments);
  g_hash_table_unref (self->identities);
  g_free (self);
}

/* Files of one name must lie in different folders, so each after the first gets a stand-in for its own. */
static void
add_name (FgReportCommand *self, const char *name, const char *identity)
{
  /* Quotes would not keep a leading dash from being read as an option. */
  char *argument = g_strconcat (name[0] == '-' && name[1] != '\0' ? "./" : "", name, NULL);

  for (guint number = 2; g_hash_table_contains (self->identities, argument)
                         && !g_str_equal (g_hash_table_lookup (self->identities, argument), identity);
       number++)
    {
      g_free (argument);
      argument = g_strdup_printf ("folder-%u/%s", number, name);
    }
  g_hash_table_insert (self->identities, g_strdup (argument), g_strdup (identity));
  g_ptr_array_add (self->arguments, argument);
}

/* @identity: the same for the same file */
void
fg_report_command_add_file (FgReportCommand *self, const char *path, const char *identity)
{
  g_autofree char *name = g_filename_display_basename (path);

  add_name (self, name, identity);
}

/* @value: (nullable) */
void
fg_report_command_add_option (FgReportCommand *self, const char *option, const char *value)
{
  g_ptr_array_add (self->arguments, g_strdup (option));
  if (value != NULL)
    g_ptr_array_add (self->arguments, g_strdup (value));
}

/* Returns: (transfer full): @spec with only the names of the files that it reads, and nothing that a report
 * ignores. */
static FgViewSpec *
dup_public_spec (const FgViewSpec *spec)
{
  FgViewSpec *copy = fg_view_spec_copy (spec);

  fg_table_options_clear (&copy->table);
  for (const FgLoadOption *const *option = fg_registry_list_options (); *option != NULL; option++)
    {
      const char *path = g_hash_table_lookup (spec->load_options, (*option)->id);

      if (path != NULL && (*option)->kind == FG_LOAD_OPTION_FILE)
        g_hash_table_insert (copy->load_options, g_strdup ((*option)->id),
                             g_strdup (fg_path_get_name (path)));
    }
  return copy;
}

static void
add_built (FgReportCommand *self, GStrvBuilder *builder)
{
  g_auto (GStrv) arguments = g_strv_builder_end (builder);

  for (gsize i = 0; arguments[i] != NULL; i++)
    g_ptr_array_add (self->arguments, g_strdup (arguments[i]));
}

void
fg_report_command_add_view (FgReportCommand *self, const FgViewSpec *spec)
{
  g_autoptr (FgViewSpec) public = dup_public_spec (spec);
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();

  fg_view_spec_to_arguments (public, options);
  add_built (self, options);
}

static gboolean
add_run (FgReportCommand *self, const FgScope *run, FgFileNameFunc get_file_name, gpointer data)
{
  const char *name = get_file_name (run->profile, data);
  g_autofree char *identity = g_strdup_printf ("%p", (const void *) run->profile);

  if (name != NULL)
    fg_report_command_add_file (self, name, identity);
  return name != NULL;
}

static gboolean
add_sides (FgReportCommand *self, const FgComparison *sides, FgFileNameFunc get_file_name, gpointer data)
{
  g_autofree char *base_range = NULL;
  g_autofree char *new_range = NULL;
  g_autoptr (GPtrArray) base = fg_side_list_files (sides->base, &base_range);
  g_autoptr (GPtrArray) next = fg_side_list_files (sides->next, &new_range);
  gboolean is_named = base != NULL && next != NULL;

  for (guint i = 0; is_named && i < base->len; i++)
    is_named = add_run (self, g_ptr_array_index (base, i), get_file_name, data);
  fg_report_command_add_option (self, "--to", NULL);
  for (guint i = 0; is_named && i < next->len; i++)
    is_named = add_run (self, g_ptr_array_index (next, i), get_file_name, data);
  if (!g_str_equal (base_range, new_range))
    fg_report_command_add_option (self, "--base-range", base_range[0] != '\0' ? base_range : "all");
  return is_named;
}

/* @source: says how the file was read. Returns: (transfer full) (nullable): NULL if no command gives the
 * view. */
FgReportCommand *
fg_report_command_new_for_view (const FgViewSpec *source, const FgTableRequest *request,
                                FgFileNameFunc get_file_name, gpointer data)
{
  g_autoptr (FgReportCommand) self = fg_report_command_new ();
  gboolean is_comparison = request->comparison.base != NULL;
  g_autoptr (FgViewSpec) spec = fg_view_spec_dup_for_command (source, request->scope, NULL, is_comparison);

  if (is_comparison ? !add_sides (self, &request->comparison, get_file_name, data)
                    : !add_run (self, request->scope, get_file_name, data))
    return NULL;
  fg_report_command_add_view (self, spec);
  return g_steal_pointer (&self);
}

static gboolean
is_labelled_by_its_folder (const FgStudy *study, const char *path)
{
  g_autofree char *file = g_filename_display_name (path);

  for (guint i = 0; study->options.labels_by_folder && i < study->runs->len; i++)
    if (g_str_equal (fg_study_get_run (study, i)->capture->file, file))
      return TRUE;
  return FALSE;
}

/* A folder whose name is a label is in the report anyway, and the command needs it. */
static void
add_study_path (FgReportCommand *self, const FgStudy *study, const char *path)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole);
  g_autofree char *folder_name = g_filename_display_basename (folder);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *both = g_strconcat (folder_name, "/", name, NULL);

  add_name (self, is_labelled_by_its_folder (study, path) ? both : name, whole);
}

/* Returns: (transfer full) */
FgReportCommand *
fg_report_command_new_for_study (const FgStudy *study)
{
  FgReportCommand *self = fg_report_command_new ();
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();

  for (gsize i = 0; study->captures->paths[i] != NULL; i++)
    add_study_path (self, study, study->captures->paths[i]);
  fg_report_command_add_view (self, study->spec);
  fg_study_to_group_options (study, options);
  add_built (self, options);
  return self;
}

/* An option can still hold a folder, as in the name of a hidden function. It would not work without that
 * folder, so such a report gets no command.
 * @command: (nullable): NULL if no command gives the report */
void
fg_report_end_with_command (FgReport *report, const FgReportCommand *command, const char *output_name)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (command == NULL)
    return;
  g_strv_builder_add_many (builder, "frameglass-cli", "report", NULL);
  for (guint i = 0; i < command->arguments->len; i++)
    {
      const char *argument = g_ptr_array_index (command->arguments, i);
      g_autofree char *shown = fg_escape_controls (argument);
      g_autofree char *public = fg_report_dup_public (report, argument);

      if (strcmp (shown, public) != 0 && !g_hash_table_contains (command->identities, argument))
        return;
      g_strv_builder_add (builder, argument);
    }
  g_strv_builder_add_many (builder, "-o", output_name, NULL);

  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  g_autofree char *line = fg_command_dup_line ((const char *const *) arguments);
  fg_report_set_command (report, line);
}
