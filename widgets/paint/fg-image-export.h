/* A view as an SVG, PNG or PDF file, by the window's own painters. */
#pragma once

#include "fg-highlight.h"
#include "fg-table-registry.h"

typedef enum
{
  FG_PICTURE_TIMELINE,
  FG_PICTURE_FLAME,
  FG_PICTURE_CHART, /* the frame bars, with the chart below */
  FG_PICTURE_HISTOGRAM,
} FgPictureKind;

#define FG_PICTURE_MIN_WIDTH 320
#define FG_PICTURE_MAX_WIDTH 8000

/* It borrows all that it points to. */
typedef struct
{
  FgPictureKind kind;
  const char *file_name; /* its ending picks SVG, PNG or PDF */
  int width;             /* 0: a default */
  gboolean is_dark;
  FgRange view;               /* empty: the selection */
  const guint8 *track_states; /* (nullable): FgTrackState, by track */
  GHashTable *toggled_series; /* (nullable): names */
  const FgTableKind *table;   /* (nullable): the table in view, for the histogram */
  const FgEmphasis *emphasis; /* (nullable) */
} FgPictureOptions;

gboolean fg_picture_check_name (const char *file_name, GError **error);
GBytes *fg_picture_render (const FgTableRequest *request, const FgPictureOptions *options, GError **error);
