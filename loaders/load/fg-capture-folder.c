/* Telling a folder of captures from a folder that is one capture. */
#include "fg-load.h"
#include "fg-registry.h"

/* A folder that a loader claims still holds captures if several of its files each begin one, or if the
 * loader's own files are strays among more of other formats. */
gboolean
fg_folder_holds_captures (FgSource *folder, GCancellable *cancellable)
{
  const FgLoader *claimant = fg_registry_find_claimant (folder, cancellable);

  if (claimant == NULL)
    return TRUE;

  const GPtrArray *members = fg_source_list_folder (folder, cancellable);
  guint n_own = 0;
  guint n_beginnings = 0;
  guint n_foreign = 0;
  for (guint i = 0; i < members->len; i++)
    {
      FgSource *member = g_ptr_array_index (members, i);
      g_autoptr (FgReader) reader = fg_source_open (member, cancellable, NULL);

      if (reader == NULL)
        continue;
      fg_reader_need (reader, FG_HEAD_BYTES);

      FgHead head = { fg_source_get_name (member), reader->pos, fg_reader_get_available (reader) };
      const FgLoader *loader = head.size > 0 ? fg_registry_find (&head) : NULL;
      n_own += loader == claimant;
      n_foreign += loader != claimant && loader != NULL;
      n_beginnings +=
          loader == claimant && claimant->begins_capture != NULL && claimant->begins_capture (&head);
    }
  return n_beginnings > 1 || n_foreign > MAX (n_own, 1);
}
