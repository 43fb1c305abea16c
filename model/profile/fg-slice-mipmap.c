#include "fg-slice-mipmap.h"

#include "fg-pair-map.h"
#include "fg-vector.h"

/* A shorter row is read quickly enough as it is. */
#define FEWEST_SLICES 4096
/* At the finest scale, on average. All the scales together then take at most 4 bytes a slice. */
#define SLICES_PER_CELL 2
#define FEWEST_CELLS 256

struct _FgSliceMipmaps
{
  FgPairMap finest; /* track and row → index in @scales */
  FgVector scales;  /* FgSliceMipmap: each row's from fine to coarse, then one with no cells */
};

/* @lasts: (array): for each cell, its last slice or NULL */
static void
add_scale (FgSliceMipmaps *self, FgSliceMipmap scale, const FgSpan *const *lasts)
{
  guint32 *cells = g_new (guint32, scale.n_cells);

  for (gsize i = 0; i < scale.n_cells; i++)
    {
      cells[i] = lasts[i] != NULL ? lasts[i]->node : 0;
      if (lasts[i] != NULL && lasts[i]->length_ns >> scale.shift > 0)
        cells[i] |= FG_CELL_LONG;
    }
  scale.cells = cells;
  FG_VECTOR_PUSH (&self->scales, FgSliceMipmap) = scale;
}

static void
add_row (FgSliceMipmaps *self, FgSpanRange run)
{
  gint64 extent_ns = run.end[-1].start_ns - run.begin->start_ns;
  FgSliceMipmap scale = { .start_ns = run.begin->start_ns };

  while (extent_ns >> scale.shift >= (run.end - run.begin) / SLICES_PER_CELL)
    scale.shift++;
  scale.n_cells = (gsize) (extent_ns >> scale.shift) + 1;

  g_autofree const FgSpan **lasts = g_new0 (const FgSpan *, scale.n_cells + 1);
  for (const FgSpan *span = run.begin; span < run.end; span++)
    lasts[(span->start_ns - scale.start_ns) >> scale.shift] = span;
  for (add_scale (self, scale, lasts); scale.n_cells > FEWEST_CELLS; add_scale (self, scale, lasts))
    {
      scale.shift++;
      scale.n_cells = (scale.n_cells + 1) / 2;
      for (gsize i = 0; i < scale.n_cells; i++)
        lasts[i] = lasts[2 * i + 1] != NULL ? lasts[2 * i + 1] : lasts[2 * i];
      lasts[scale.n_cells] = NULL;
    }
  FG_VECTOR_PUSH (&self->scales, FgSliceMipmap) = (FgSliceMipmap){ 0 };
}

/* Returns: (transfer full) */
FgSliceMipmaps *
fg_slice_mipmaps_new (const FgProfile *profile)
{
  FgSliceMipmaps *self = g_new0 (FgSliceMipmaps, 1);

  self->scales = FG_VECTOR_INIT (FgSliceMipmap);
  for (guint32 i = 0; i < profile->n_tracks && profile->n_nodes < FG_CELL_LONG; i++)
    {
      const FgTrack *track = &profile->tracks[i];

      for (guint32 row = 0; row < track->n_rows && track->layer != FG_LAYER_SAMPLES; row++)
        if (track->row_starts[row + 1] - track->row_starts[row] >= FEWEST_SLICES)
          {
            fg_pair_map_intern (&self->finest, i, row, (guint32) self->scales.len);
            add_row (self, (FgSpanRange){ track->spans + track->row_starts[row],
                                          track->spans + track->row_starts[row + 1] });
          }
    }
  return self;
}

void
fg_slice_mipmaps_free (FgSliceMipmaps *self)
{
  for (gsize i = 0; i < self->scales.len; i++)
    g_free ((gpointer) FG_VECTOR_AT (&self->scales, FgSliceMipmap, i).cells);
  fg_vector_clear (&self->scales);
  fg_pair_map_clear (&self->finest);
  g_free (self);
}

/* Returns: (transfer none) (nullable): the row at the coarsest scale whose cells are short enough. */
const FgSliceMipmap *
fg_slice_mipmaps_find (const FgSliceMipmaps *self, guint32 track, guint32 row, gint64 longest_cell_ns)
{
  guint32 index = self->scales.len > 0
                      ? fg_pair_map_probe (&self->finest, (guint64) track << 32 | row)->value_plus_one - 1
                      : FG_NONE;
  const FgSliceMipmap *found = NULL;

  if (index == FG_NONE)
    return NULL;
  for (const FgSliceMipmap *scale = &FG_VECTOR_AT (&self->scales, FgSliceMipmap, index);
       scale->cells != NULL && longest_cell_ns >> scale->shift > 0; scale++)
    found = scale;
  return found;
}
