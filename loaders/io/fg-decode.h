/* The one place where bytes become UTF-8. GLib does all the converting.
 *
 * A file in UTF-16, or in an encoding that the user names, is converted as a stream. Any other file is
 * read as UTF-8, and what is not valid in it ("legacy text") as Windows-1252. */
#pragma once

#include "fg-reader.h"

void fg_reader_decode (FgReader *self, const char *encoding);

gboolean fg_decode_fields (GString *text);
gunichar fg_decode_byte (guint8 byte);
gboolean fg_decode_utf16le (const guint8 *bytes, gsize size, GString *text);
