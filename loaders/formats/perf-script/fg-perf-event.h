/* The samples of one of perf's events, such as cpu-clock, which make one profile. */
#pragma once

#include "fg-perf-line.h"

typedef struct _FgPerfEvent FgPerfEvent;

FgPerfEvent *fg_perf_event_new (FgBuilder *builder, const FgPerfHeading *first);
void fg_perf_event_free (FgPerfEvent *self);
FgBuilder *fg_perf_event_get_builder (const FgPerfEvent *self);
guint64 fg_perf_event_count_samples (const FgPerfEvent *self);

gboolean fg_perf_event_begin_sample (FgPerfEvent *self, const FgPerfHeading *heading);
void fg_perf_event_add_frame (FgPerfEvent *self, const FgPerfFrame *frame);
void fg_perf_event_end_sample (FgPerfEvent *self);
void fg_perf_event_finish (FgPerfEvent *self);
