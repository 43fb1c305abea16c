#include "fg-view-command.h"

#include "fg-format.h"
#include "fg-selection-text.h"
#include "fg-shell.h"
#include "fg-view-arguments.h"

typedef struct
{
  GStrvBuilder *arguments;
  FgFileNameFunc get_file_name;
  gpointer data;
} Command;

static gboolean
add_file (const Command *self, const FgScope *scope)
{
  const char *name = self->get_file_name (scope->profile, self->data);

  if (name == NULL)
    return FALSE;

  /* Quotes would not keep a leading dash from being read as an option. */
  g_autofree char *path = g_strconcat (name[0] == '-' && name[1] != '\0' ? "./" : "", name, NULL);
  g_strv_builder_add (self->arguments, path);
  return TRUE;
}

/* Returns: how many of @runs, from @first on, `compare` takes from that one's file; 0 if they are not there.
 */
static guint
count_runs_of_file (const GPtrArray *runs, guint first)
{
  const FgScope *scope = g_ptr_array_index (runs, first);
  guint count = scope->profile->is_repeat_run ? scope->n_profiles : 1;

  for (guint i = 0; i < count; i++)
    if (first + i >= runs->len || ((const FgScope *) g_ptr_array_index (runs, first + i))->run != i)
      return 0;
  return count;
}

/**
 * fg_side_list_files:
 * @range: (out) (transfer full): the range of all @runs
 *
 * The command line takes whole files, and one range for each side.
 *
 * Returns: (transfer container) (element-type FgScope) (nullable): the first run of each file; NULL if @runs
 * cannot be named in that way
 */
GPtrArray *
fg_side_list_files (const GPtrArray *runs, char **range)
{
  g_autoptr (GPtrArray) firsts = g_ptr_array_new ();

  *range = fg_selection_dup_text (((const FgScope *) g_ptr_array_index (runs, 0))->selection);
  for (guint i = 0; i < runs->len; i++)
    {
      g_autofree char *own =
          fg_selection_dup_text (((const FgScope *) g_ptr_array_index (runs, i))->selection);

      if (!g_str_equal (own, *range))
        return NULL;
    }
  for (guint i = 0; i < runs->len; i += count_runs_of_file (runs, i))
    {
      if (count_runs_of_file (runs, i) == 0)
        return NULL;
      g_ptr_array_add (firsts, g_ptr_array_index (runs, i));
    }
  return g_steal_pointer (&firsts);
}

/* Returns: (transfer full) (nullable): the side's range; NULL if its runs cannot be named. */
static char *
add_side (const Command *self, const GPtrArray *runs)
{
  g_autofree char *range = NULL;
  g_autoptr (GPtrArray) files = fg_side_list_files (runs, &range);

  for (guint i = 0; files != NULL && i < files->len; i++)
    if (!add_file (self, g_ptr_array_index (files, i)))
      return NULL;
  return files != NULL ? g_steal_pointer (&range) : NULL;
}

static gboolean
add_comparison (const Command *self, const FgTableKind *kind, const FgComparison *sides)
{
  if (sides->base == NULL)
    return FALSE;
  g_strv_builder_add (self->arguments, "compare");

  g_autofree char *base_range = add_side (self, sides->base);
  g_strv_builder_add (self->arguments, "--to");

  g_autofree char *new_range = add_side (self, sides->next);
  if (base_range == NULL || new_range == NULL)
    return FALSE;
  g_strv_builder_add_many (self->arguments, "--table", kind->compared, NULL);
  if (!g_str_equal (base_range, new_range))
    g_strv_builder_add_many (self->arguments, "--base-range", base_range[0] != '\0' ? base_range : "all",
                             NULL);
  return TRUE;
}

static gboolean
is_foreign_option (gpointer id, gpointer value, gpointer profile)
{
  return !g_strv_contains (((const FgProfile *) profile)->option_ids, id);
}

/* Returns: (transfer full): @source, which says how the file was read, with the view of @scope. */
FgViewSpec *
fg_view_spec_dup_for_command (const FgViewSpec *source, const FgScope *scope, const FgTableOptions *table,
                              gboolean is_comparison)
{
  FgViewSpec *spec = fg_view_spec_copy (source);

  fg_view_spec_describe (spec, scope, table);
  g_hash_table_foreach_remove (spec->load_options, is_foreign_option, scope->profile);
  if (spec->run == 1 || is_comparison)
    spec->run = 0;
  return spec;
}

/* Leaves out what cannot change this table, so that the command is short and draws no warning. */
static void
drop_unused_options (FgViewSpec *spec, const FgTableKind *kind)
{
  gboolean is_tree = kind->make_from_tree != NULL;

  if (!is_tree)
    {
      spec->table.direction = FG_TOP_DOWN;
      spec->table.folds_recursion = FALSE;
    }
  if (spec->table.direction < FG_CALLERS && kind->beside != FG_BESIDE_CALL_HISTOGRAM)
    g_clear_pointer (&spec->table.function, g_free);
}

/**
 * fg_view_command_new:
 * @source: says how the file was read; the rest of it is ignored
 *
 * Returns: (transfer full) (nullable): the program's name and its arguments; NULL if no command gives the
 * table
 */
GStrv
fg_view_command_new (const FgViewSpec *source, const FgTableKind *kind, const FgTableRequest *request,
                     FgFileNameFunc get_file_name, gpointer data)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_autoptr (FgViewSpec) spec =
      fg_view_spec_dup_for_command (source, request->scope, &request->options, kind->compared != NULL);
  Command self = { arguments, get_file_name, data };

  g_strv_builder_add (arguments, "frameglass-cli");
  if (kind->compared == NULL)
    g_strv_builder_add (arguments, kind->id);
  if (kind->compared != NULL ? !add_comparison (&self, kind, &request->comparison)
                             : !add_file (&self, request->scope))
    return NULL;
  drop_unused_options (spec, kind);
  fg_view_spec_to_arguments (spec, arguments);
  return g_strv_builder_end (arguments);
}

/* Returns: (transfer full): @arguments as one line for a shell, with control characters escaped. */
char *
fg_command_dup_line (const char *const *arguments)
{
  g_auto (GStrv) escaped = g_new0 (char *, g_strv_length ((GStrv) arguments) + 1);

  for (gsize i = 0; arguments[i] != NULL; i++)
    escaped[i] = fg_escape_controls (arguments[i]);
  return fg_shell_join ((const char *const *) escaped);
}
