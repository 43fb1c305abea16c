#include "fg-new-work.h"

#include "fg-vector.h"

typedef struct
{
  double own_ns;
  double other_ns;
  double peak_ns;
  gboolean is_listed;
} SelfTime;

/* Times are kept by function and not by call node, since sampled stacks seldom repeat exactly. */
struct _FgNewWork
{
  const FgProfile *profile;
  const FgTrack *track;
  SelfTime *times; /* for each symbol */
  FgVector listed; /* guint32: the symbols that ran in the frame */
};

/* Both arguments must outlive it, and @track must be timed. Returns: (transfer full) */
FgNewWork *
fg_new_work_new (const FgProfile *profile, const FgTrack *track)
{
  FgNewWork *self = g_new (FgNewWork, 1);

  *self = (FgNewWork){ profile, track, g_new0 (SelfTime, profile->n_symbols), FG_VECTOR_INIT (guint32) };
  return self;
}

void
fg_new_work_free (FgNewWork *self)
{
  fg_vector_clear (&self->listed);
  g_free (self->times);
  g_free (self);
}

static void
add_time (FgNewWork *self, guint32 symbol, double time_ns, gboolean is_own)
{
  SelfTime *time = &self->times[symbol];

  if (is_own && !time->is_listed)
    {
      time->is_listed = TRUE;
      FG_VECTOR_PUSH (&self->listed, guint32) = symbol;
    }
  if (is_own)
    time->own_ns += time_ns;
  else if (time->is_listed)
    time->other_ns += time_ns;
}

static double
read_frame (FgNewWork *self, const FgFrame *frame, gboolean is_own)
{
  const FgCallNode *nodes = self->profile->nodes;
  FgRange range = { frame->start_ns, frame->end_ns };
  double new_ns = 0;

  for (guint32 row = 0; row < self->track->n_rows; row++)
    {
      FgSpanRange spans = fg_track_get_row (self->track, row, range);

      for (const FgSpan *span = spans.begin; span < spans.end; span++)
        {
          const FgCallNode *node = &nodes[span->node];
          double time_ns = (double) fg_range_overlap_ns (range, span->start_ns, fg_span_end_ns (span));

          if (node->depth > 0)
            add_time (self, node->symbol, time_ns, is_own);
          if (node->depth > 1 && self->track->layer != FG_LAYER_SAMPLES)
            add_time (self, nodes[node->parent].symbol, -time_ns, is_own);
        }
    }
  for (gsize i = 0; i < self->listed.len; i++)
    {
      SelfTime *time = &self->times[FG_VECTOR_AT (&self->listed, guint32, i)];

      time->peak_ns = MAX (time->peak_ns, time->other_ns);
      time->other_ns = 0;
      new_ns += MAX (time->own_ns - time->peak_ns, 0);
    }
  return new_ns;
}

/* Starts on @frame, and discards the previous frame's times. Returns: all of @frame's work, in
 * nanoseconds, as none is matched yet. */
double
fg_new_work_start (FgNewWork *self, const FgFrame *frame)
{
  while (self->listed.len > 0)
    self->times[FG_VECTOR_AT (&self->listed, guint32, --self->listed.len)] = (SelfTime){ 0 };
  return read_frame (self, frame, TRUE);
}

/* Returns: the nanoseconds that neither @other nor any frame given before matches. */
double
fg_new_work_match (FgNewWork *self, const FgFrame *other)
{
  return read_frame (self, other, FALSE);
}
