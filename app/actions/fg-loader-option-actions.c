#include "fg-loader-option-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"
#include "fg-load.h"
#include "fg-settings.h"

/* @value: (nullable) */
static void
set_option (FgActionHost *host, const FgLoadOption *option, const char *value)
{
  g_autoptr (GError) error = NULL;

  if (!fg_session_set_load_option (fg_action_host_get_session (host), option, value, &error))
    fg_action_host_toast (host, error->message);
}

static void
on_text_typed (GtkWindow *window, const char *text, gconstpointer data)
{
  FgActionHost *host = FG_ACTION_HOST (window);
  const FgLoadOption *option = data;
  g_autofree char *value = g_strstrip (g_strdup (text));
  char number_text[G_ASCII_DTOSTR_BUF_SIZE];
  double number = 0;

  if (value[0] == '\0')
    set_option (host, option, NULL);
  else if (option->kind != FG_LOAD_OPTION_NUMBER)
    set_option (host, option, value);
  else if (fg_action_host_parse_number (host, value, &number))
    set_option (host, option, g_ascii_dtostr (number_text, sizeof number_text, number));
}

static void
on_file_chosen (GtkWindow *window, GListModel *files, gpointer option)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);
  g_autofree char *value = fg_file_dup_argument (file);

  set_option (FG_ACTION_HOST (window), option, value);
}

/* Returns: (transfer none): the option that @action asks for or forgets. */
static const FgLoadOption *
find_option (GSimpleAction *action)
{
  const char *name = g_action_get_name (G_ACTION (action));
  const FgLoadOption *const *option = fg_registry_list_options ();

  while (!g_str_equal ((*option)->action, name) && g_strcmp0 ((*option)->forget_action, name) != 0)
    option++;
  return *option;
}

static void
activate_ask (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  const FgLoadOption *option = find_option (action);

  if (option->kind == FG_LOAD_OPTION_FILE)
    fg_choose_files (host, FG_CHOOSE_FILE, _ (option->dialog_title), NULL, on_file_chosen, (gpointer) option,
                     NULL);
  else
    fg_ask_text (host, _ (option->dialog_title), _ (option->prompt), _ ("_Set"), on_text_typed, option);
}

static void
activate_forget (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  set_option (host, find_option (action), NULL);
}

/* Only an option that has a value can be forgotten. Call when the settings or the current document change. */
void
fg_loader_option_actions_update (FgActionHost *host)
{
  FgSession *session = fg_action_host_get_session (host);

  for (const FgLoadOption *const *option = fg_registry_list_options (); *option != NULL; option++)
    if ((*option)->forget_action != NULL && (*option)->setting != NULL)
      {
        g_autofree char *value = fg_settings_dup_load_option (*option);
        GAction *action = g_action_map_lookup_action (G_ACTION_MAP (host), (*option)->forget_action);

        g_simple_action_set_enabled (G_SIMPLE_ACTION (action),
                                     value != NULL
                                         || (session != NULL && fg_session_was_given (session, *option)));
      }
}

void
fg_loader_option_actions_install (FgActionBinder *binder)
{
  FgActionHost *host = fg_action_binder_get_host (binder);

  for (const FgLoadOption *const *option = fg_registry_list_options (); *option != NULL; option++)
    {
      const GActionEntry entries[] = {
        { .name = (*option)->action, .activate = activate_ask },
        { .name = (*option)->forget_action, .activate = activate_forget },
      };
      gsize count = (*option)->forget_action != NULL ? 2 : 1;

      /* A remembered option can be set at any time. Any other is of use only if the file can be read again.
       */
      if ((*option)->setting != NULL)
        g_action_map_add_action_entries (G_ACTION_MAP (host), entries, (int) count, host);
      else
        fg_action_binder_add_if (binder, entries, count, FG_BIND_SESSION, "can-reload");
    }
  g_signal_connect_object (fg_settings_get (), "changed", G_CALLBACK (fg_loader_option_actions_update), host,
                           G_CONNECT_SWAPPED);
}
