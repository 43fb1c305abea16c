/* A source file, read-only and highlighted, with each line's self and total time in the gutter. */
#pragma once

#include <gtk/gtk.h>

#include "fg-source-listing.h"

#define FG_TYPE_CODE_VIEW (fg_code_view_get_type ())
G_DECLARE_FINAL_TYPE (FgCodeView, fg_code_view, FG, CODE_VIEW, GtkBox)

void fg_code_view_show (FgCodeView *self, const FgSourceListing *listing, double divisor);
void fg_code_view_forget_line (FgCodeView *self);
guint32 fg_code_view_get_line (FgCodeView *self);
guint32 fg_code_view_count_lines (FgCodeView *self);
