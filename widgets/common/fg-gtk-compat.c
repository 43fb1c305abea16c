#include "fg-gtk-compat.h"

/* A handler for when a divider moves or a page is turned, where @container asks for its own layout alone.
 * If a scroll bar then comes or goes within it, in a frame that also lays out a widget further up, GTK 4.8
 * leaves those in between without a layout, and does not draw them. */
void
fg_gtk_queue_root_resize (GtkWidget *container)
{
  gtk_widget_queue_resize (container);
}
