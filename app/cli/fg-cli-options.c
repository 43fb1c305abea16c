/* From arguments to an FgCli. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-cli.h"
#include "fg-shell.h"
#include "fg-table-registry.h"
#include "fg-view-arguments.h"

/* Stands where --to did among the files, whose order GOption keeps. */
#define NEW_FILES_MARK "\x1f--to"

static char *
dup_summary (void)
{
  GString *summary =
      g_string_new (_ ("Prints a table of a profile. FILE may be - for standard input.\n\nTables:"));

  for (const FgTableKind *const *kind = fg_table_kinds_get (); *kind != NULL; kind++)
    if ((*kind)->compared == NULL)
      g_string_append_printf (summary, "\n  %-11s %s", (*kind)->id, _ ((*kind)->summary));
  g_string_append_printf (summary, "\n\n%s\n%s", _ ("Of several files, or folders of them:"),
                          /* Translators: keep the descriptions lined up in a terminal */
                          _ ("  compare BASE… --to NEW…  What got slower or faster\n"
                             "  runs FILE…               The statistics of each run, or of each label"));
  g_string_append_printf (summary, "\n\n%s\n  %s\n  %s", _ ("As a picture, or for other tools:"),
                          _ ("render timeline|flame|chart|histogram FILE -o NAME.svg|png|pdf"),
                          _ ("export trace|folded FILE"));
  g_string_append_printf (
      summary, "\n\n%s\n  %s\n  %s", _ ("As a page to post, of a profile, a study or a comparison:"),
      _ ("report FILE…|FOLDER -o NAME.html|md"), _ ("report BASE… --to NEW… -o NAME.html|md"));
  return g_string_free (summary, FALSE);
}

static gboolean
parse_style (FgCli *self, GError **error)
{
  static const char *const names[] = { "table", "csv", "json", "spreadsheet" };

  for (self->style = FG_STYLE_TEXT; self->style <= FG_STYLE_SPREADSHEET; self->style++)
    if (self->format == NULL || strcmp (self->format, names[self->style]) == 0)
      return TRUE;
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("--format takes table, csv, json or spreadsheet, not “%s”"),
               self->format);
  return FALSE;
}

static GStrv
mark_new_files (const char *const *arguments)
{
  g_autoptr (GStrvBuilder) marked = g_strv_builder_new ();
  gboolean are_options = TRUE;

  for (gsize i = 0; arguments[i] != NULL; i++)
    {
      gboolean has_value = g_str_has_prefix (arguments[i], "--to=");

      are_options = are_options && strcmp (arguments[i], "--") != 0;
      if (are_options && (has_value || strcmp (arguments[i], "--to") == 0))
        g_strv_builder_add_many (marked, "--to", NEW_FILES_MARK,
                                 has_value ? arguments[i] + strlen ("--to=") : NULL, NULL);
      else
        g_strv_builder_add (marked, arguments[i]);
    }
  return g_strv_builder_end (marked);
}

static void
split_files (FgCli *self, char *const *words)
{
  g_autoptr (GStrvBuilder) base = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) next = g_strv_builder_new ();
  GStrvBuilder *side = base;

  for (gsize i = 0; words[i] != NULL; i++)
    if (strcmp (words[i], NEW_FILES_MARK) == 0)
      side = next;
    else
      g_strv_builder_add (side, words[i]);
  self->files = g_strv_builder_end (base);
  self->new_files = g_strv_builder_end (next);
}

/* A gate given to the wrong command would otherwise always pass. */
static gboolean
check_command_options (const FgCli *self, GError **error)
{
  gboolean is_report = strcmp (self->command, "report") == 0;

  if (((self->has_to && !is_report) || self->table != NULL || self->fail_over != NULL)
      && strcmp (self->command, "compare") != 0)
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--to, --table and --fail-over come after compare"));
  else if (self->base_range != NULL && !is_report && strcmp (self->command, "compare") != 0)
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--base-range is for compare"));
  else if ((self->grouped || (!is_report && (self->drop_run_number || self->baseline != NULL)))
           && strcmp (self->command, "runs") != 0)
    g_set_error_literal (error, FG_USAGE_ERROR, 0,
                         _ ("--grouped, --baseline and --drop-run-number are for runs"));
  else if ((self->by != NULL || self->labels != NULL || self->label_by_folder || self->excluded != NULL)
           && strcmp (self->command, "runs") != 0 && (!is_report || self->by != NULL))
    g_set_error_literal (error, FG_USAGE_ERROR, 0,
                         _ ("--by, --label, --label-by-folder and --leave-out are for runs"));
  else if ((self->width != NULL || self->is_dark) && strcmp (self->command, "render") != 0)
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--width and --dark are for render"));
  else if ((self->format != NULL || self->spec->table.sort_id != NULL || self->spec->table.filter != NULL)
           && (is_report || strcmp (self->command, "render") == 0 || strcmp (self->command, "export") == 0))
    g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--format, --sort and --filter are for tables"));
  else
    return TRUE;
  return FALSE;
}

static void
warn_of_unused_direction (FgCli *self)
{
  gboolean is_flame = g_str_equal (self->command, "render") && g_strcmp0 (self->files[0], "flame") == 0;

  if (self->spec->table.direction != FG_TOP_DOWN && !is_flame && !g_str_equal (self->command, "tree"))
    g_ptr_array_add (self->warnings,
                     g_strdup (_ ("--inverted, --callers and --callees change only tree and render flame")));
}

/* Fills in @self, which starts as all zeros. With --help it prints the help and exits. */
gboolean
fg_cli_parse (FgCli *self, const char *const *arguments, GError **error)
{
  g_auto (GStrv) words = NULL;
  const GOptionEntry entries[] = {
    { "to", 0, 0, G_OPTION_ARG_NONE, &self->has_to,
      N_ ("With compare: the files after this are the new runs"), NULL },
    { "table", 0, 0, G_OPTION_ARG_FILENAME, &self->table, N_ ("With compare: what to compare"),
      "functions|groups|files|causes|stats" },
    { "base-range", 0, 0, G_OPTION_ARG_FILENAME, &self->base_range,
      N_ ("With compare: another range for the baseline"), "A-B|T0ms-T1ms|all" },
    { "fail-over", 0, 0, G_OPTION_ARG_FILENAME, &self->fail_over,
      N_ ("With compare: exit with 3 if anything is slower by more than this"), N_ ("PERCENT") },
    { "grouped", 0, 0, G_OPTION_ARG_NONE, &self->grouped, N_ ("With runs: a row for each label"), NULL },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &self->baseline,
      N_ ("With runs: the label to measure changes from"), N_ ("LABEL") },
    { "drop-run-number", 0, 0, G_OPTION_ARG_NONE, &self->drop_run_number,
      N_ ("With runs: leave out the number that ends a label"), NULL },
    { "by", 0, 0, G_OPTION_ARG_FILENAME, &self->by, N_ ("With runs: what a row stands for"),
      "run|group|step-bin|setting" },
    { "label", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->labels,
      N_ ("With runs: give a run another label; repeatable"), N_ ("FILE=LABEL") },
    { "label-by-folder", 0, 0, G_OPTION_ARG_NONE, &self->label_by_folder,
      N_ ("With runs: label each run with its folder’s name"), NULL },
    { "leave-out", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->excluded,
      N_ ("With runs: do not count this run; repeatable"), N_ ("FILE") },
    { "width", 0, 0, G_OPTION_ARG_FILENAME, &self->width, N_ ("With render: the picture’s width"),
      N_ ("PIXELS") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &self->is_dark, N_ ("With render: the dark style"), NULL },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &self->format,
      N_ ("table (the default), csv, json or spreadsheet"), N_ ("FORMAT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output, N_ ("Write to this file, whole or not at all"),
      N_ ("FILE") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &self->show_version, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (FgViewArguments) view_arguments = fg_view_arguments_new ();
  GOptionGroup *group = fg_view_arguments_new_option_group (view_arguments);
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("TABLE FILE"));
  g_auto (GStrv) marked = mark_new_files (arguments);
  g_auto (GStrv) spread = fg_view_arguments_split_pairs ((const char *const *) marked);
  g_autofree char *summary = dup_summary ();

  self->inputs = g_ptr_array_new_with_free_func (g_object_unref);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->notes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_option_context_set_summary (context, summary);
  fg_view_arguments_add_table_options (view_arguments, group);
  g_option_context_set_main_group (context, group);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &spread, error))
    return FALSE;
  if (self->show_version)
    return TRUE;
  if (words == NULL)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("Name a table and a file; --help lists the tables"));
      return FALSE;
    }
  fg_shell_expand_wildcards (&words, NULL);
  self->command = g_strdup (words[0]);
  split_files (self, words + 1);
  self->spec = fg_view_spec_from_arguments (view_arguments, error);
  if (self->spec == NULL)
    return FALSE;
  warn_of_unused_direction (self);
  return check_command_options (self, error) && parse_style (self, error);
}

void
fg_cli_clear (FgCli *self)
{
  g_clear_pointer (&self->spec, fg_view_spec_free);
  g_free (self->command);
  g_strfreev (self->files);
  g_strfreev (self->new_files);
  g_free (self->table);
  g_free (self->fail_over);
  g_free (self->baseline);
  g_free (self->by);
  g_strfreev (self->labels);
  g_strfreev (self->excluded);
  g_free (self->base_range);
  g_free (self->format);
  g_free (self->output);
  g_free (self->width);
  g_clear_pointer (&self->notes, g_hash_table_unref);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
}
