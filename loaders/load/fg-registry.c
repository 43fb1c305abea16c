/* The list of formats. */
#include "fg-registry.h"

#include <glib/gi18n.h>

/* One line for each loader. They are tried in order, so a loader that takes any JSON or any text comes
 * after the stricter ones. */
/* clang-format off */
#define FOR_EACH_LOADER(LOADER) \
  LOADER (fg_hashlink_loader) \
  LOADER (fg_etl_loader) \
  LOADER (fg_cprh_loader) \
  LOADER (fg_tracy_loader) \
  LOADER (fg_perfetto_loader) \
  LOADER (fg_core_profiler_loader) \
  LOADER (fg_capframex_loader) \
  LOADER (fg_speedscope_loader) \
  LOADER (fg_chrome_loader) \
  LOADER (fg_xperf_loader) \
  LOADER (fg_presentmon_loader) \
  LOADER (fg_mangohud_loader) \
  LOADER (fg_redprofiler_loader) \
  LOADER (fg_perf_script_loader) \
  LOADER (fg_folded_loader)
/* clang-format on */

#define DECLARE_LOADER(name) extern const FgLoader name;
#define LIST_LOADER(name) &(name),

FOR_EACH_LOADER (DECLARE_LOADER)

static const FgLoader *const loaders[] = { FOR_EACH_LOADER (LIST_LOADER) NULL };

static gboolean
check_encoding (const char *name, GError **error)
{
  /* Outside glibc, making a GCharsetConverter for an unknown name crashes. */
  g_autofree char *converted = name[0] != '\0' ? g_convert ("", 0, "UTF-8", name, NULL, NULL, NULL) : NULL;

  if (converted == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--encoding takes the name of an encoding, such as CP1251 or GBK, not “%s”"), name);
  return converted != NULL;
}

const FgLoadOption fg_encoding_option = {
  .id = "encoding",
  .kind = FG_LOAD_OPTION_TEXT,
  .help = N_ ("The encoding of a text file that is not Unicode, such as CP1251 or GBK"),
  .placeholder = N_ ("NAME"),
  .check = check_encoding,
  .action = "ask-encoding",
  .label = N_ ("Set the Text Encoding…"),
  .dialog_title = N_ ("Text Encoding"),
  .prompt = N_ ("The encoding that this file was saved in, such as CP1251, GBK or Shift_JIS. Leave it blank "
                "for Windows-1252."),
};

/* Returns: (transfer none) (nullable): the first loader of a binary format that knows @head. */
const FgLoader *
fg_registry_find_binary (const FgHead *head)
{
  for (gsize i = 0; loaders[i] != NULL; i++)
    if (loaders[i]->is_binary && loaders[i]->sniff (head))
      return loaders[i];
  return NULL;
}

/* Returns: (transfer none) (nullable): the first loader that knows @head. */
const FgLoader *
fg_registry_find (const FgHead *head)
{
  for (gsize i = 0; loaders[i] != NULL; i++)
    if (loaders[i]->sniff (head))
      return loaders[i];
  return NULL;
}

/* Returns: (transfer none) (nullable): the first loader that knows @head and can follow. */
const FgLoader *
fg_registry_find_follower (const FgHead *head)
{
  for (gsize i = 0; loaders[i] != NULL; i++)
    if (loaders[i]->can_follow && loaders[i]->sniff (head))
      return loaders[i];
  return NULL;
}

/* Returns: (transfer none) (nullable): the first loader that knows @source by its name or its folder. */
const FgLoader *
fg_registry_find_claimant (FgSource *source, GCancellable *cancellable)
{
  for (gsize i = 0; loaders[i] != NULL; i++)
    if (loaders[i]->claim != NULL && loaders[i]->claim (source, cancellable))
      return loaders[i];
  return NULL;
}

/* Returns: (transfer full): the formats' names, for people. */
char *
fg_registry_dup_titles (void)
{
  GString *titles = g_string_new (NULL);

  for (gsize i = 0; loaders[i] != NULL; i++)
    g_string_append_printf (titles, "%s%s", i > 0 ? ", " : "", _ (loaders[i]->title));
  return g_string_free (titles, FALSE);
}

/* Returns: whether a loader takes @source, such as a folder, as one capture. */
gboolean
fg_registry_claims (FgSource *source, GCancellable *cancellable)
{
  return fg_registry_find_claimant (source, cancellable) != NULL;
}

static gpointer
collect_options (gpointer unused)
{
  GPtrArray *options = g_ptr_array_new ();

  for (gsize i = 0; loaders[i] != NULL; i++)
    for (const FgLoadOption *const *option = loaders[i]->options; option != NULL && *option != NULL; option++)
      if (!g_ptr_array_find (options, *option, NULL))
        g_ptr_array_add (options, (gpointer) *option);
  g_ptr_array_add (options, (gpointer) &fg_encoding_option);
  g_ptr_array_add (options, NULL);
  return g_ptr_array_free (options, FALSE);
}

/* Returns: (transfer none) (array zero-terminated=1): the options of all loaders, and the encoding. */
const FgLoadOption *const *
fg_registry_list_options (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, collect_options, NULL);
}

/* Calls @func with the translated title and steps of each format that says how to record it. */
void
fg_registry_foreach_recording_help (FgRecordingHelpFunc func, gpointer data)
{
  for (gsize i = 0; loaders[i] != NULL; i++)
    if (loaders[i]->how_to_record != NULL)
      func (_ (loaders[i]->title), _ (loaders[i]->how_to_record), data);
}
