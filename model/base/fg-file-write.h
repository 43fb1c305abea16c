/* Writing a file whole or not at all. */
#pragma once

#include <gio/gio.h>

gboolean fg_file_write (GFile *target, GBytes *bytes, const GPtrArray *inputs, GError **error);
