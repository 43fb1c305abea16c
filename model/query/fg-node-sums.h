/* What the selected slices and samples add up to for each of a profile's call nodes. Call trees and flat
 * profiles are both made from this. */
#pragma once

#include "fg-figures.h"
#include "fg-selection.h"
#include "fg-span-sums.h"

/* With times alone a result takes less room, and some selections are added up faster. */
typedef enum
{
  FG_EVERY_FIGURE,
  FG_TIMES_ONLY, /* of timed tracks; buckets keep all that they state */
} FgDetail;

typedef enum
{
  FG_NODE_UNTOUCHED,
  FG_NODE_SCANNED = TRUE, /* it may have time or calls */
  FG_NODE_WANTED,         /* it is listed, whatever its sums */
} FgNodeMark;

/* The arrays are by node. Only the parts that a selection touches are ever written, so the system gives a
 * short selection little memory. */
typedef struct
{
  FgDetail detail;
  FgSpanSums *spans;   /* those that start in the selection, whole */
  guint64 *clipped_ns; /* what to add to their length, for spans that the selection cuts; it may wrap */
  guint8 *marks;       /* FgNodeMark */
} FgNodeSums;

FgNodeSums fg_node_sums_measure (FgProfile *profile, const FgSelection *selection, const guint8 *tracks,
                                 FgDetail detail);
void fg_node_sums_clear (FgNodeSums *self);
FgFigures fg_node_sums_get_figures (const FgNodeSums *self, guint32 node, FgLayer layer);
FgVector fg_node_sums_list (FgNodeSums *self, const FgProfile *profile);
FgFigureSets fg_find_figure_sets (const FgProfile *profile, const guint8 *tracks, FgDetail detail);

/* Returns: the total time of a slice's node, and the self time of a sample's. */
static inline guint64
fg_node_sums_get_time_ns (const FgNodeSums *self, guint32 node)
{
  return self->spans[node].length_ns + self->clipped_ns[node];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgNodeSums, fg_node_sums_clear)
