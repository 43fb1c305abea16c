#include "fg-settings.h"

#include "fg-install-dirs.h"

#define MAX_RECENT_FILES 10

static GSettings *settings;

/* Prefers the schema that came with @program, which is argv[0], to the system's. */
void
fg_settings_start (const char *program)
{
  g_autofree char *folder = fg_places_dup_schema_folder (program);
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, FG_APP_ID, FALSE) : NULL;

  settings = schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (FG_APP_ID);
}

/* Returns: (transfer none) */
GSettings *
fg_settings_get (void)
{
  return settings;
}

/* Puts @file first in a list of URIs, whose oldest may drop out. */
static void
add_recent (const char *key, GFile *file)
{
  g_auto (GStrv) old = g_settings_get_strv (settings, key);
  g_autofree char *uri = g_file_get_uri (file);
  const char *uris[MAX_RECENT_FILES + 1] = { uri };
  gsize count = 1;

  for (gsize i = 0; old[i] != NULL && count < MAX_RECENT_FILES; i++)
    if (!g_str_equal (old[i], uri))
      uris[count++] = old[i];
  g_settings_set_strv (settings, key, uris);
}

void
fg_settings_add_recent_file (GFile *file)
{
  add_recent (FG_RECENT_FILES_KEY, file);
}

void
fg_settings_add_source_folder (GFile *folder)
{
  add_recent (FG_SOURCE_FOLDERS_KEY, folder);
}

/* Returns: (transfer full): @file as a command line names it: its absolute path, or its URI if it has none.
 */
char *
fg_file_dup_argument (GFile *file)
{
  char *path = g_file_get_path (file);

  return path != NULL ? path : g_file_get_uri (file);
}

/* Returns: (transfer full): the fewest digits that are read back as exactly @number. */
static char *
dup_number_text (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.15g", number);
  if (g_ascii_strtod (text, NULL) != number)
    g_ascii_dtostr (text, sizeof text, number);
  return g_strdup (text);
}

/* Returns: (transfer full) (nullable): the remembered value, as it would be typed on the command line. */
char *
fg_settings_dup_load_option (const FgLoadOption *option)
{
  if (option->setting == NULL)
    return NULL;
  if (option->kind == FG_LOAD_OPTION_NUMBER)
    {
      double number = g_settings_get_double (settings, option->setting);

      return number > 0 ? dup_number_text (number) : NULL;
    }

  g_autofree char *text = g_settings_get_string (settings, option->setting);
  if (text[0] == '\0')
    return NULL;
  if (option->kind != FG_LOAD_OPTION_FILE)
    return g_steal_pointer (&text);

  g_autoptr (GFile) file = g_file_new_for_uri (text);
  return fg_file_dup_argument (file);
}

/* @option must have a setting. @value: (nullable): as on the command line; NULL forgets it */
void
fg_settings_set_load_option (const FgLoadOption *option, const char *value)
{
  if (value == NULL)
    g_settings_reset (settings, option->setting);
  else if (option->kind == FG_LOAD_OPTION_NUMBER)
    g_settings_set_double (settings, option->setting, g_ascii_strtod (value, NULL));
  else if (option->kind == FG_LOAD_OPTION_FILE)
    {
      g_autoptr (GFile) file = g_file_new_for_commandline_arg (value);
      g_autofree char *uri = g_file_get_uri (file);

      g_settings_set_string (settings, option->setting, uri);
    }
  else
    g_settings_set_string (settings, option->setting, value);
}
