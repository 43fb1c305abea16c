#include <glib/gi18n.h>

#include "fg-cli.h"
#include "fg-install-dirs.h"
#include "fg-locale.h"
#include "fg-shell.h"
#include "fg-table-registry.h"

static gboolean
print_table (FgCli *cli, GError **error)
{
  const FgTableKind *kind = fg_table_kind_find (cli->command);

  if (kind == NULL || kind->compared != NULL)
    {
      g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no table “%s”; --help lists them"), cli->command);
      return FALSE;
    }
  if (g_strv_length (cli->files) != 1)
    {
      /* Translators: %s is a command, such as "functions" */
      g_set_error (error, FG_USAGE_ERROR, 0, _ ("%s takes one file"), cli->command);
      return FALSE;
    }

  g_auto (FgTableRequest) request = { 0 };
  if (!fg_cli_open (cli, cli->files[0], &request, error))
    return FALSE;

  g_autoptr (FgTable) table = fg_table_kind_make (kind, &request, error);
  if (table == NULL)
    fg_cli_name_file (error, cli->files[0]);
  return table != NULL && fg_cli_write_table (cli, table, error);
}

static gboolean
run_command (FgCli *cli, GError **error)
{
  if (g_str_equal (cli->command, "compare"))
    return fg_cli_compare (cli, error);
  if (g_str_equal (cli->command, "runs"))
    return fg_cli_study_runs (cli, error);
  if (g_str_equal (cli->command, "render"))
    return fg_cli_render (cli, error);
  if (g_str_equal (cli->command, "report"))
    return fg_cli_report (cli, error);
  if (g_str_equal (cli->command, "export"))
    return fg_cli_export (cli, error);
  return print_table (cli, error);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = fg_shell_dup_arguments (argv);
  g_auto (FgCli) cli = { 0 };
  g_autoptr (GError) error = NULL;

  fg_start_translations (argv[0]);
  fg_terminal_start ("frameglass-cli");
  if (fg_cli_parse (&cli, (const char *const *) arguments, &error))
    {
      /* JSON carries the warnings, and a script must find the same words in them everywhere. */
      if (cli.style == FG_STYLE_JSON)
        fg_locale_stop_translations ();
      if (cli.show_version)
        g_print ("frameglass-cli %s\n", FG_VERSION);
      else
        run_command (&cli, &error);
    }
  if (error == NULL)
    return cli.gate_failed ? FG_EXIT_GATE : FG_EXIT_DONE;
  fg_terminal_say (NULL, error->message);
  return error->domain == FG_USAGE_ERROR || error->domain == G_OPTION_ERROR ? FG_EXIT_USAGE : FG_EXIT_FAILED;
}
