#include "fg-run-labels.h"

#include <string.h>

#include "fg-saved-ranges.h"
#include "fg-settings.h"

#define KEY "run-labels"
#define MAX_LABELS 1000

/* Returns: (transfer full): all that are remembered, for fg_run_labels_match(). */
GStrv
fg_run_labels_dup (void)
{
  return g_settings_get_strv (fg_settings_get (), KEY);
}

static char *
dup_prefix (const FgCapture *capture, guint profile)
{
  g_autofree char *fingerprint = fg_profile_dup_fingerprint (g_ptr_array_index (capture->profiles, profile));

  return g_strconcat (fingerprint, "=", NULL);
}

/* Returns: (transfer none) (nullable) */
static const char *
find_entry (GStrv entries, const char *prefix)
{
  for (gsize i = 0; entries != NULL && entries[i] != NULL; i++)
    if (g_str_has_prefix (entries[i], prefix))
      return entries[i];
  return NULL;
}

/* @runs: (element-type FgStudyRun). An empty @label forgets theirs. */
void
fg_run_labels_remember (const GPtrArray *runs, const char *label)
{
  g_auto (GStrv) entries = fg_run_labels_dup ();

  for (guint i = 0; i < runs->len; i++)
    {
      const FgStudyRun *run = g_ptr_array_index (runs, i);
      g_autofree char *prefix = dup_prefix (run->capture, run->profile);
      g_autofree char *old = g_strdup (find_entry (entries, prefix));
      g_autofree char *entry = g_strconcat (prefix, label, NULL);

      if (old != NULL)
        fg_names_set (&entries, old, FALSE);
      if (label[0] != '\0')
        fg_names_set (&entries, entry, TRUE);
    }

  guint count = entries != NULL ? g_strv_length (entries) : 0;
  g_settings_set_strv (fg_settings_get (), KEY,
                       (const char *const *) (count > MAX_LABELS ? entries + count - MAX_LABELS : entries));
}

/* Returns: (transfer full): a name for a run that holds whatever files are added to its study later. */
char *
fg_capture_dup_run_name (const FgCapture *capture, guint profile)
{
  return g_strdup_printf ("%s#%u", capture->file, profile + 1);
}

/* Returns: (transfer full) (nullable): the labels of the runs of @captures, as FgStudyOptions takes them. */
GStrv
fg_run_labels_match (GStrv remembered, const FgCaptures *captures)
{
  GStrv labels = NULL;

  for (guint i = 0; i < captures->captures->len && remembered[0] != NULL; i++)
    {
      const FgCapture *capture = &g_array_index (captures->captures, FgCapture, i);

      for (guint k = 0; k < capture->profiles->len; k++)
        {
          g_autofree char *prefix = dup_prefix (capture, k);
          const char *entry = find_entry (remembered, prefix);

          if (entry == NULL)
            continue;

          g_autofree char *name = fg_capture_dup_run_name (capture, k);
          g_autofree char *pair = g_strconcat (name, "=", entry + strlen (prefix), NULL);
          fg_names_set (&labels, pair, TRUE);
        }
    }
  return labels;
}
