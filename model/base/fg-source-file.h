/* Finds and reads the source file that a profile names. The name is untrusted data, so only plain files
 * below the given folders are read. It blocks, so call it on a worker. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GFile *file;
  char *text;                     /* valid UTF-8, with very long lines cut short */
  gboolean is_newer;              /* it was modified after the recording */
  gboolean matches_by_name_alone; /* the profile gives it a folder, and that is not the one it is in */
} FgSourceFile;

FgSourceFile *fg_source_file_read (const char *path, const char *const *folder_uris, GFile *recording,
                                   GError **error);
void fg_source_file_free (FgSourceFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgSourceFile, fg_source_file_free)
