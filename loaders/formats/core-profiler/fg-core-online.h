/* Turns core_profiler's cumulative tables into figures for each interval. */
#pragma once

#include "fg-box-table.h"
#include "fg-builder.h"

typedef struct _FgCoreOnline FgCoreOnline;

FgCoreOnline *fg_core_online_new (FgBuilder *builder);
void fg_core_online_free (FgCoreOnline *self);
void fg_core_online_skip (FgCoreOnline *self, gint64 time_ns);
gboolean fg_core_online_add (FgCoreOnline *self, const FgBoxTable *table, gint64 time_ns, guint64 line);
void fg_core_online_add_totals (FgCoreOnline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgCoreOnline, fg_core_online_free)
