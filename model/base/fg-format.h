/* Numbers and names as text, for programs and for people. */
#pragma once

#include "fg-escape.h"
#include "fg-table.h"

void fg_append_exact_number (GString *out, double number);
gboolean fg_text_contains (const char *text, const char *folded_part);

char *fg_format_duration (double length_ns);
char *fg_format_clock (gint64 time_ns);
char *fg_format_clock_tick (gint64 time_ns, gint64 step_ns);
char *fg_format_instant (gint64 time_ns, gint64 step_ns);
char *fg_format_amount (double amount, const char *unit);
char *fg_format_axis_amount (double amount, const char *unit);
char *fg_format_cell (FgCell cell, const FgColumn *column);
char *fg_format_heading (const FgColumn *column);
