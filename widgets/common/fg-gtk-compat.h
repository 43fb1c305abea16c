#pragma once

#include <gtk/gtk.h>

void fg_gtk_queue_root_resize (GtkWidget *container);
