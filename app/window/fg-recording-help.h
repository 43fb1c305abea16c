/* How to Record a Profile: a list of the formats, each of which opens to its steps. */
#pragma once

#include <gtk/gtk.h>

void fg_show_recording_help (GtkWindow *parent);
