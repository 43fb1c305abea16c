/* The selected frames' times in order. For the whole of a growing log, only the new frames are sorted. */
#pragma once

#include "fg-carry.h"
#include "fg-scope.h"

typedef struct
{
  const double *ns; /* ascending; frames that lack the time are left out. It is never NULL */
  gsize count;
  GBytes *owner;
} FgSortedTimes;

FgCarry *fg_scope_find_carry (const FgScope *scope);
FgSortedTimes fg_sort_costs (const FgProfile *profile, const FgFrameSet *frames,
                             const FgSelection *selection);
FgSortedTimes fg_sort_log_times (const FgScope *scope, FgTimeKind kind);
void fg_sorted_times_clear (FgSortedTimes *self);

/* As FG_FOR_EACH_FRAME(), but it leaves out the frames before @first. */
#define FG_FOR_EACH_FRAME_FROM(selection, first, frame)                                                      \
  for (const FgSelectionPart *part_ = (selection)->parts; part_ < (selection)->parts + (selection)->n_parts; \
       part_++)                                                                                              \
    for (gsize frame = MAX (part_->first_frame, first); (frame) < part_->first_frame + part_->n_frames;      \
         (frame)++)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgSortedTimes, fg_sorted_times_clear)
