#include "fg-view-load.h"

#include <glib/gi18n.h>

#include "fg-paths.h"
#include "fg-standard-input.h"

/* Returns: (transfer full) (nullable): the file that @option names in @self. */
static GFile *
dup_option_file (const FgViewSpec *self, const FgLoadOption *option)
{
  const char *value = g_hash_table_lookup (self->load_options, option->id);

  return value != NULL && option->kind == FG_LOAD_OPTION_FILE ? fg_file_new_for_argument (value) : NULL;
}

/* The load options and the memory limit come from @self, and the rest from @options.
 * Returns: (transfer full) (element-type FgProfile) (nullable) */
GPtrArray *
fg_view_spec_load (const FgViewSpec *self, FgSource *source, FgLoadOptions options, GError **error)
{
  g_autoptr (GHashTable) values = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (const FgLoadOption *const *option = fg_registry_list_options (); *option != NULL; option++)
    {
      const char *value = g_hash_table_lookup (self->load_options, (*option)->id);
      g_autoptr (GFile) file = dup_option_file (self, *option);

      if (value != NULL)
        g_hash_table_insert (values, (gpointer) (*option)->id,
                             file != NULL ? g_file_get_uri (file) : g_strdup (value));
    }
  options.values = values;
  options.max_memory_bytes = (guint64) ceil (self->max_memory_mib) << 20;
  return fg_load_profiles (source, &options, error);
}

/* Returns: (transfer full) (element-type GFile): what a load read, which an export must not write over. */
GPtrArray *
fg_view_spec_dup_inputs (const FgViewSpec *self, FgSource *source)
{
  GPtrArray *inputs = fg_source_dup_inputs (source);

  for (const FgLoadOption *const *option = fg_registry_list_options (); *option != NULL; option++)
    {
      GFile *file = dup_option_file (self, *option);

      if (file != NULL)
        g_ptr_array_add (inputs, file);
    }
  return inputs;
}

/* A source's profiles are either runs of one thing, which all count in a comparison, or different things,
 * such as the processes of one log, of which only the likeliest does. */
gboolean
fg_view_spec_counts_every_run (const FgViewSpec *self, const GPtrArray *profiles)
{
  const FgProfile *first = g_ptr_array_index (profiles, 0);

  return self->run == 0 && first->is_repeat_run;
}

/* @file: (nullable): NULL for standard input
 * Returns: (transfer full) */
FgSource *
fg_source_new_for_file_or_input (GFile *file)
{
  if (file != NULL)
    return fg_source_new_for_file (file);

  g_autoptr (GInputStream) stream = fg_standard_input_open ();
  return fg_source_new_for_stream (stream, _ ("standard input"));
}

/* Adds the file that standard input is redirected from, if the system names one.
 * @inputs: (element-type GFile) */
void
fg_inputs_add_standard_input (GPtrArray *inputs)
{
  GFile *file = fg_standard_input_dup_file (NULL);

  if (file != NULL)
    g_ptr_array_add (inputs, file);
}
