/* The source of the function in question, and the lines that called it. It works only while it is in view.
 * Its buttons activate win.choose-source-folder, which the window must have. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

#define FG_TYPE_SOURCE_PANE (fg_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (FgSourcePane, fg_source_pane, FG, SOURCE_PANE, GtkBox)

void fg_source_pane_set_document (FgSourcePane *self, FgDocument *document, GFile *recording);
void fg_source_pane_present (FgSourcePane *self, guint32 source_line);
void fg_source_pane_set_folders (FgSourcePane *self, const char *const *folder_uris);
