/* Named ranges, kept in the user's data folder so that they are there again when a run is reopened.
 * docs/stored-data.md has the format. Any thread may call these. */
#pragma once

#include "fg-profile.h"

#define FG_STORE_ERROR (fg_store_error_quark ())
GQuark fg_store_error_quark (void);

typedef enum
{
  FG_STORE_ERROR_DAMAGED, /* the file has been set aside */
  FG_STORE_ERROR_NEWER,   /* the file is a later release's, and was left alone */
  FG_STORE_ERROR_FAILED,  /* it could not be read, moved or written */
} FgStoreError;

typedef struct
{
  char *name;
  char *range;    /* as fg_selection_dup_text() writes it */
  char *frame_by; /* (nullable): what marked the frames, if not the format's own */
} FgSavedRange;

/* @frame_by: (nullable). Returns: (transfer full): the text that stands for @range in another reading. */
typedef char *(*FgRangeConverter) (const char *range, const char *frame_by, gpointer data);

char *fg_profile_dup_fingerprint (const FgProfile *profile);

GPtrArray *fg_saved_ranges_load (const char *fingerprint, GError **error);
gboolean fg_saved_ranges_put (const char *fingerprint, const FgSavedRange *range, GError **error);
gboolean fg_saved_ranges_remove (const char *fingerprint, const char *name, GError **error);

gboolean fg_saved_ranges_exist (const char *fingerprint);
gboolean fg_saved_ranges_copy (const char *from, const char *to, FgRangeConverter convert, gpointer data,
                               GError **error);
