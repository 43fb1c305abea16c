/* All that the window shows of one selection, computed together on a worker. It is immutable and
 * reference-counted. */
#pragma once

#include "fg-answer.h"
#include "fg-distribution.h"
#include "fg-frame-stats.h"
#include "fg-highlight.h"
#include "fg-pages.h"

typedef struct
{
  FgSide side;
  FgDistribution lengths;
} FgRunLengths;

typedef struct
{
  FgTableRequest request; /* what was asked */
  const FgTableKind *kind;
  const FgAudiencePage *page; /* how the profile's users want the table shown */
  FgTable *table;
  GArray *tiles;          /* (nullable) (element-type FgTile): to show above the table */
  gboolean is_full_width; /* nothing is drawn beside the table */
  FgCallTree *tree;       /* (nullable): the table's rows, if it is a tree */
  FgCallTree *flame;      /* @tree itself, unless it must be merged over several threads */
  FgFrameStats stats;
  double *flame_base;   /* (nullable): each flame node's width in the baseline or in typical frames */
  double flame_seconds; /* what the flame graph's times are divided by, if the table is per second; else 0 */
  FgAnswer *answer;     /* what the selection shows, in words */
  gboolean shows_lengths; /* a histogram takes the place of the flame graph */
  FgDistribution lengths;
  GArray *other_lengths; /* (nullable) (element-type FgRunLengths): of the other runs in a comparison */
  gboolean lengths_are_calls;
  FgOccurrence slowest_call;
  gboolean has_search;
  guint n_matches; /* functions that the search finds in the selection */
  double match_share;
} FgResults;

FgResults *fg_results_compute (const FgTableKind *kind, const FgTableRequest *request,
                               const FgEmphasis *emphasis);
FgResults *fg_results_compute_after (const FgResults *earlier, const FgTableKind *kind,
                                     const FgTableRequest *request, const FgEmphasis *emphasis);
FgResults *fg_results_ref (const FgResults *self);
char *fg_results_dup_status (const FgResults *self);
char *fg_dup_frame_count (const FgFrameSet *frames, gsize count);
void fg_results_free (FgResults *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgResults, fg_results_free)
