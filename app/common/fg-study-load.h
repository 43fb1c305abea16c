/* Reading the files and folders of a study, and the options that repeat it. */
#pragma once

#include "fg-study.h"

/* Called on the loading thread before each file. */
typedef void (*FgStudyProgressFunc) (guint n_done, guint n_files, const char *name, gpointer data);

/* Starts as all zeros. */
typedef struct
{
  GCancellable *cancellable;       /* (nullable) */
  FgStudyProgressFunc on_progress; /* (nullable) */
  gpointer progress_data;
  gboolean is_forgiving; /* even a named file that is missing or damaged is only left out */
} FgStudyLoadOptions;

gboolean fg_is_folder_of_captures (GFile *location, GCancellable *cancellable);
FgCaptures *fg_captures_load (const FgViewSpec *spec, const char *const *paths,
                              const FgStudyLoadOptions *options, GError **error);

void fg_study_to_group_options (const FgStudy *study, GStrvBuilder *arguments);
void fg_study_to_options (const FgStudy *study, GStrvBuilder *arguments);
