/* FRAMEGLASS_TRACE=FILE: has the window's own loading and drawing traced. */
#pragma once

#include <gtk/gtk.h>

gboolean fg_main_loop_trace_start (const char *const *inputs);
void fg_main_loop_trace_watch (GtkWidget *window);
gboolean fg_main_loop_trace_stop (void);
