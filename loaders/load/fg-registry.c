/* The list of formats. */
#include <glib/gi18n.h>

#include "fg-loader.h"

extern const FgLoader fg_capframex_loader;
extern const FgLoader fg_chrome_loader;
extern const FgLoader fg_core_profiler_loader;
extern const FgLoader fg_cprh_loader;
extern const FgLoader fg_folded_loader;
extern const FgLoader fg_hashlink_loader;
extern const FgLoader fg_mangohud_loader;
extern const FgLoader fg_presentmon_loader;
extern const FgLoader fg_redprofiler_loader;
extern const FgLoader fg_xperf_loader;

/* Tried in order, so a loader that takes any JSON or any text comes after the choosier ones. */
static const FgLoader *const loaders[] = {
  &fg_hashlink_loader,
  &fg_cprh_loader,
  &fg_core_profiler_loader,
  &fg_capframex_loader,
  &fg_chrome_loader,
  &fg_xperf_loader,
  &fg_presentmon_loader,
  &fg_mangohud_loader,
  &fg_redprofiler_loader,
  &fg_folded_loader,
  NULL,
};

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
