/* Puts rows of a document's table on the clipboard. Where that is long work, the clipboard is taken at once,
 * a worker makes the text, and a paste waits for it. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

void fg_copy_rows (GdkClipboard *clipboard, FgDocument *document, GArray *rows);
