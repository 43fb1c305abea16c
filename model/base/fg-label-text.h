/* Text from a profile, as a widget shows it. */
#pragma once

#include <glib.h>

/* Pango lays out the whole of a text, however little of it is seen, in time that grows faster than its
 * length. */
#define FG_LONGEST_LABEL_BYTES 1000

char *fg_dup_cut_text (const char *text);
char *fg_dup_label_text (const char *text);
