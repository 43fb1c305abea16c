/* Mipmaps: a profile's long rows of slices at coarser scales, so that drawing need not read every slice. */
#pragma once

#include "fg-profile.h"

/* Set in a cell whose slice is at least as long as the cell. */
#define FG_CELL_LONG (1U << 31)

/* A row cut into equal stretches of time. A cell is 0 if no slice starts in it; else it is the node of the
 * last that does, which is never 0, as that is a root. */
typedef struct
{
  const guint32 *cells;
  gsize n_cells;
  gint64 start_ns;
  guint shift; /* a cell is 2 to this many nanoseconds */
} FgSliceMipmap;

typedef struct _FgSliceMipmaps FgSliceMipmaps;

FgSliceMipmaps *fg_slice_mipmaps_new (const FgProfile *profile);
void fg_slice_mipmaps_free (FgSliceMipmaps *self);
const FgSliceMipmap *fg_slice_mipmaps_find (const FgSliceMipmaps *self, guint32 track, guint32 row,
                                            gint64 longest_cell_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgSliceMipmaps, fg_slice_mipmaps_free)
