/* All that the window shows of one scope, worked out together off the main thread. Immutable. */
#pragma once

#include "fg-distribution.h"
#include "fg-frame-stats.h"
#include "fg-table-registry.h"

typedef struct
{
  FgScope *scope;
  const FgTableKind *kind;
  FgTable *table;
  FgCallTree *flame;
  FgFrameStats stats;
  double *flame_base;     /* (nullable): each flame node's width in the baseline or in usual frames */
  char *sentence;         /* (nullable): about the selection's hitches */
  gboolean shows_lengths; /* in place of the flame graph */
  FgDistribution lengths;
  FgDistribution base_lengths;
  gboolean lengths_are_calls;
  FgOccurrence slowest_call;
  guint n_matches; /* functions that the search finds in the selection */
  double match_share;
} FgResults;

FgResults *fg_results_compute (FgScope *scope, const FgTableKind *kind);
char *fg_results_dup_status (const FgResults *self);
char *fg_dup_frame_count (const FgFrameSet *frames, gsize count);
void fg_results_free (FgResults *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgResults, fg_results_free)
