/* Matches column headers and finds their units, whatever their case, spacing and punctuation. */
#pragma once

#include <glib.h>

gboolean fg_header_is (const char *header, const char *name);
const char *fg_header_find_unit (const char *header);
void fg_cell_drop_unit (char *cell, const char *unit);
