/* Fits a row of slices to the pixel columns of an axis, at a cost that does not grow with the row. */
#pragma once

#include "fg-paint-state.h"
#include "fg-vector.h"

typedef struct
{
  guint32 *nodes; /* by column: the node of a slice that starts there, or FG_NONE */
  gsize first;    /* the columns from @first up to @end are the only ones in use */
  gsize end;
  FgVector wide;    /* const FgSpan *: the slices that are two columns wide or more */
  gint64 column_ns; /* rounded down */

  /*< private >*/
  FgAxis axis;
  double per_ns;
} FgPixelColumns;

FgPixelColumns fg_pixel_columns_make (const FgAxis *axis);
void fg_pixel_columns_fit (FgPixelColumns *self, FgSpanRange spans, const FgSliceMipmap *mipmap);
void fg_pixel_columns_clear (FgPixelColumns *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgPixelColumns, fg_pixel_columns_clear)
