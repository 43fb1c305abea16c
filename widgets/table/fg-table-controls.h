/* Small controls that go with a table. Each follows its document, which must outlive it. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

GtkWidget *fg_per_frame_switch_new (FgDocument *document);
GtkWidget *fg_direction_bar_new (FgDocument *document);
