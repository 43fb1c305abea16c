/* What a tab's views show at one moment, copied so that a worker can export it or draw it. */
#pragma once

#include "fg-image-export.h"
#include "fg-session.h"

typedef struct
{
  FgTableRequest request;
  const FgTableKind *table;
  char *source_name;
  char *caption; /* says what the data is of */
  FgEmphasis emphasis;
  FgRange timeline_view;
  FgRange capture_view;
  double frame_divisor;
  gboolean is_dark;
  guint8 *track_states;
  GHashTable *toggled_series;
} FgShownViews;

FgShownViews *fg_shown_views_new (FgSession *session);
void fg_shown_views_free (FgShownViews *self);
GBytes *fg_shown_views_draw (const FgShownViews *self, FgPictureKind kind, const char *file_name,
                             GError **error);
char *fg_shown_views_suggest_name (const FgShownViews *self, const char *what, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgShownViews, fg_shown_views_free)
