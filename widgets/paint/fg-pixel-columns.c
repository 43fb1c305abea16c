#include "fg-pixel-columns.h"

#include <string.h>

/* Up to this many neighbours are quicker to read in order than to search. */
#define SHORT_STRETCH 16

/* @axis must start at 0. */
FgPixelColumns
fg_pixel_columns_make (const FgAxis *axis)
{
  gsize count = (gsize) axis->width + 2;

  return (FgPixelColumns){ .nodes = g_new (guint32, count),
                           .end = count,
                           .wide = FG_VECTOR_INIT (const FgSpan *),
                           .axis = *axis,
                           .column_ns =
                               (gint64) ((double) (axis->view.end_ns - axis->view.start_ns) / axis->width),
                           .per_ns = axis->width / (double) (axis->view.end_ns - axis->view.start_ns) };
}

void
fg_pixel_columns_clear (FgPixelColumns *self)
{
  g_free (self->nodes);
  fg_vector_clear (&self->wide);
}

/* For a time within the view. */
static inline gsize
to_column (const FgPixelColumns *self, gint64 time_ns)
{
  return (gsize) (gssize) ((double) (time_ns - self->axis.view.start_ns) * self->per_ns);
}

static inline gsize
to_nearest_column (const FgPixelColumns *self, gint64 time_ns)
{
  return to_column (self, CLAMP (time_ns, self->axis.view.start_ns, self->axis.view.end_ns));
}

static void
note_if_wide (FgPixelColumns *self, const FgSpan *span)
{
  if (to_nearest_column (self, fg_span_end_ns (span)) > to_nearest_column (self, span->start_ns) + 1)
    FG_VECTOR_PUSH (&self->wide, const FgSpan *) = span;
}

/* They all start within the view. */
static inline void
place_each (FgPixelColumns *self, FgSpanRange run)
{
  const FgPixelColumns copy = *self; /* stays in registers, as no store can reach it */

  for (const FgSpan *span = run.begin; span < run.end; span++)
    {
      copy.nodes[to_column (&copy, span->start_ns)] = span->node;
      if (G_UNLIKELY (span->length_ns >= copy.column_ns))
        note_if_wide (self, span);
    }
}

/* Halves a run until its parts are short, or are known to leave no column empty: between two slices that
 * start in neighbouring columns, all are thin. They all start within the view. */
static void
fit_by_halves (FgPixelColumns *self, FgSpanRange run)
{
  const FgSpan *waiting[8 * sizeof (gsize)];
  gsize n_waiting = 0;

  if (run.begin >= run.end)
    return;
  for (run.end--;; run = (FgSpanRange){ run.end, waiting[--n_waiting] })
    {
      gsize column = to_column (self, run.begin->start_ns);

      while (run.end - run.begin > SHORT_STRETCH && to_column (self, run.end->start_ns) > column + 1)
        {
          waiting[n_waiting++] = run.end;
          run.end = run.begin + (run.end - run.begin) / 2;
        }
      if (run.end - run.begin > SHORT_STRETCH)
        self->nodes[column] = run.begin->node;
      else
        place_each (self, run);
      if (n_waiting == 0)
        break;
    }
  place_each (self, (FgSpanRange){ run.end, run.end + 1 });
}

/* A cell goes to the column of its middle. Only where one has a long slice are the slices read. */
static void
fit_by_cells (FgPixelColumns *self, FgSpanRange run, const FgSliceMipmap *row)
{
  gsize first = (gsize) ((run.begin->start_ns - row->start_ns) >> row->shift);
  gsize last = (gsize) ((run.end[-1].start_ns - row->start_ns) >> row->shift);
  gint64 cell_ns = G_GINT64_CONSTANT (1) << row->shift;
  double step = (double) cell_ns * self->per_ns;
  double first_x =
      (double) (row->start_ns + (gint64) first * cell_ns - self->axis.view.start_ns) * self->per_ns
      + step / 2;
  guint32 *nodes = self->nodes;

  for (gsize i = first; i <= last; i++)
    {
      guint32 cell = row->cells[i];

      /* The cells at the two ends may reach out of the view. */
      if (G_UNLIKELY (cell >= FG_CELL_LONG || i == first || i == last))
        {
          gint64 from_ns = row->start_ns + (gint64) i * cell_ns;
          const FgSpan *begin = fg_span_range_seek (run, from_ns);

          run.begin = fg_span_range_seek ((FgSpanRange){ begin, run.end }, from_ns + cell_ns);
          fit_by_halves (self, (FgSpanRange){ begin, run.begin });
          continue;
        }

      guint32 *node = &nodes[(gssize) (first_x + (double) (gssize) (i - first) * step)];
      *node = cell != 0 ? cell : *node;
    }
}

/* No wide slice is missed. With @mipmap: (nullable), a thin one may be a column out. */
void
fg_pixel_columns_fit (FgPixelColumns *self, FgSpanRange run, const FgSliceMipmap *mipmap)
{
  memset (self->nodes + self->first, 0xff, (self->end - self->first) * sizeof *self->nodes);
  self->first = self->end = self->wide.len = 0;
  if (run.begin >= run.end)
    return;
  self->first = to_nearest_column (self, run.begin->start_ns);
  self->end = to_nearest_column (self, run.end[-1].start_ns) + 1;
  self->nodes[self->first] = run.begin->node;
  note_if_wide (self, run.begin++);
  if ((double) (run.end - run.begin) < (mipmap != NULL ? 1 : SHORT_STRETCH) * self->axis.width)
    place_each (self, run);
  else if (mipmap != NULL)
    fit_by_cells (self, run, mipmap);
  else
    fit_by_halves (self, run);
}
