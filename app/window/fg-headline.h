/* A document's answer: one large line, a link to the source, and a small line of detail. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

#define FG_TYPE_HEADLINE (fg_headline_get_type ())
G_DECLARE_FINAL_TYPE (FgHeadline, fg_headline, FG, HEADLINE, GtkBox)

void fg_headline_set_document (FgHeadline *self, FgDocument *document);
