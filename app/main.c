#include "fg-application.h"
#include "fg-install-dirs.h"
#include "fg-launch-options.h"
#include "fg-main-loop-trace.h"
#include "fg-process.h"
#include "fg-settings.h"
#include "fg-shell.h"
#include "fg-standard-input.h"
#include "fg-terminal.h"

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = fg_shell_dup_arguments (argv);
  g_auto (FgLaunchOptions) launch = { 0 };
  g_autoptr (GError) error = NULL;

  fg_start_translations (argv[0]);
  fg_terminal_start ("frameglass");
  /* The running instance parses these too. Parsing here lets --help and usage errors work with no display. */
  if (!fg_launch_options_parse (&launch, (const char *const *) arguments, &error))
    {
      fg_terminal_say (NULL, error->message);
      return 2;
    }
  if (launch.show_version)
    {
      g_print ("frameglass %s\n", FG_VERSION);
      return 0;
    }

  fg_process_prepare_for_window ();
  fg_shell_expand_wildcards (&launch.files, NULL);
  if (!fg_main_loop_trace_start ((const char *const *) launch.files))
    return 1;
  fg_settings_start (argv[0]);

  gboolean reads_input = launch.files != NULL && g_strv_contains ((const char *const *) launch.files, "-");
  g_autoptr (GApplication) application = fg_application_new ();
  if (reads_input && !fg_standard_input_can_be_handed_over ())
    g_application_set_flags (application, g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);

  int status = g_application_run (application, argc, argv);
  g_settings_sync ();
  return fg_main_loop_trace_stop () ? status : 1;
}
