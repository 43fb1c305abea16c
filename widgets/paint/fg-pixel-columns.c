#include "fg-pixel-columns.h"

#include <string.h>

/* Up to this many neighbours are quicker to read in order than to search. */
#define MAX_LINEAR_SCAN 16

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

/* @time_ns must be within the view. */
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

/* All of @spans must start within the view. */
static inline void
place_each (FgPixelColumns *self, FgSpanRange spans)
{
  const FgPixelColumns copy = *self; /* stays in registers, as no store can reach it */

  for (const FgSpan *span = spans.begin; span < spans.end; span++)
    {
      copy.nodes[to_column (&copy, span->start_ns)] = span->node;
      if (G_UNLIKELY (span->length_ns >= copy.column_ns))
        note_if_wide (self, span);
    }
}

/* Bisects @spans until each part is short, or starts within two neighbouring columns, in which case its
 * slices are thin and one can represent them. All of @spans must start within the view. */
static void
fit_by_bisection (FgPixelColumns *self, FgSpanRange spans)
{
  const FgSpan *pending_ends[8 * sizeof (gsize)];
  gsize n_pending = 0;

  if (spans.begin >= spans.end)
    return;
  spans.end--;
  while (TRUE)
    {
      gsize column = to_column (self, spans.begin->start_ns);

      while (spans.end - spans.begin > MAX_LINEAR_SCAN && to_column (self, spans.end->start_ns) > column + 1)
        {
          pending_ends[n_pending++] = spans.end;
          spans.end = spans.begin + (spans.end - spans.begin) / 2;
        }
      if (spans.end - spans.begin > MAX_LINEAR_SCAN)
        self->nodes[column] = spans.begin->node;
      else
        place_each (self, spans);
      if (n_pending == 0)
        break;
      spans.begin = spans.end;
      spans.end = pending_ends[--n_pending];
    }
  place_each (self, (FgSpanRange){ spans.end, spans.end + 1 });
}

/* Each mipmap cell fills the column at its centre. The slices themselves are read only for cells that hold
 * a long one. */
static void
fit_by_mipmap (FgPixelColumns *self, FgSpanRange spans, const FgSliceMipmap *row)
{
  gsize first = (gsize) ((spans.begin->start_ns - row->start_ns) >> row->shift);
  gsize last = (gsize) ((spans.end[-1].start_ns - row->start_ns) >> row->shift);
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
          const FgSpan *begin = fg_span_range_seek (spans, from_ns);

          spans.begin = fg_span_range_seek ((FgSpanRange){ begin, spans.end }, from_ns + cell_ns);
          fit_by_bisection (self, (FgSpanRange){ begin, spans.begin });
          continue;
        }

      guint32 *node = &nodes[(gssize) (first_x + (double) (gssize) (i - first) * step)];
      *node = cell != 0 ? cell : *node;
    }
}

/* Assigns @spans to columns, and lists every wide slice. With @mipmap: (nullable), a thin slice may be off
 * by one column. */
void
fg_pixel_columns_fit (FgPixelColumns *self, FgSpanRange spans, const FgSliceMipmap *mipmap)
{
  memset (self->nodes + self->first, 0xff, (self->end - self->first) * sizeof *self->nodes);
  self->first = self->end = self->wide.len = 0;
  if (spans.begin >= spans.end)
    return;
  self->first = to_nearest_column (self, spans.begin->start_ns);
  self->end = to_nearest_column (self, spans.end[-1].start_ns) + 1;
  self->nodes[self->first] = spans.begin->node;
  note_if_wide (self, spans.begin++);
  if ((double) (spans.end - spans.begin) < (mipmap != NULL ? 1 : MAX_LINEAR_SCAN) * self->axis.width)
    place_each (self, spans);
  else if (mipmap != NULL)
    fit_by_mipmap (self, spans, mipmap);
  else
    fit_by_bisection (self, spans);
}
