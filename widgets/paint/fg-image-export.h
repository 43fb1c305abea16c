/* A view as an SVG, PNG or PDF file, by the window's own painters. */
#pragma once

#include "fg-highlight.h"
#include "fg-sheet.h"
#include "fg-table-registry.h"

typedef enum
{
  FG_PICTURE_TIMELINE,
  FG_PICTURE_FLAME,
  FG_PICTURE_CHART, /* the frame bars, with the chart below */
  FG_PICTURE_HISTOGRAM,
} FgPictureKind;

/* It borrows all that it points to. */
typedef struct
{
  FgPictureKind kind;
  FgRange view;               /* empty: the selection */
  const guint8 *track_states; /* (nullable): FgTrackState, by track */
  GHashTable *toggled_series; /* (nullable): names */
  const FgTableKind *table;   /* (nullable): the table in view, for the histogram */
  const FgEmphasis *emphasis; /* (nullable) */
  double frame_divisor;       /* the frames that the flame graph is averaged over; 0 or 1 for sums */
  gboolean is_compact;        /* it shares a page with others, so it is kept low */
} FgPictureOptions;

/* The figures behind a picture, which can be drawn in several sizes and styles. Any thread may make one. */
typedef struct _FgPicture FgPicture;

FgPicture *fg_picture_new (const FgTableRequest *request, const FgPictureOptions *options, GError **error);
void fg_picture_free (FgPicture *self);
const char *fg_picture_get_title (const FgPicture *self);
GBytes *fg_picture_draw (FgPicture *self, const FgSheetOptions *sheet, GError **error);

GBytes *fg_picture_render (const FgTableRequest *request, const FgPictureOptions *options,
                           const FgSheetOptions *sheet, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgPicture, fg_picture_free)
