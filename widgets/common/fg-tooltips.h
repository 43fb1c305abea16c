/* What tooltips and screen readers say. It is plain text, never markup. */
#pragma once

#include "fg-scope.h"

char *fg_describe_frame (const FgScope *scope, gsize index);
char *fg_describe_marker (const FgProfile *profile, const FgMarker *marker);
char *fg_describe_states (const FgProfile *profile, guint32 thread, FgRange range);
void fg_describe_state_times (GString *out, FgStateTimes times);
char *fg_dup_symbol_location (const FgProfile *profile, guint32 symbol, const FgSourceLine *line);
void fg_describe_symbol (GString *out, const FgProfile *profile, guint32 symbol, const char *name,
                         const FgSourceLine *line);
void fg_describe_detail (GString *out, const FgProfile *profile, guint32 detail);
void fg_describe_duration (GString *out, const char *label, double length_ns);
void fg_describe_amount (GString *out, const char *label, double amount, const char *unit);
void fg_describe_instant (GString *out, const FgProfile *profile, gint64 time_ns);
