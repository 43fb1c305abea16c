/* The line above the table that says what it leaves out or assumes. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

#define FG_TYPE_REMARK_BAR (fg_remark_bar_get_type ())
G_DECLARE_FINAL_TYPE (FgRemarkBar, fg_remark_bar, FG, REMARK_BAR, GtkBox)

void fg_remark_bar_set_document (FgRemarkBar *self, FgDocument *document);
