#include "fg-settings.h"

#include "fg-install-dirs.h"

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
