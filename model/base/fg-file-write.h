/* Writing a file whole or not at all. */
#pragma once

#include <gio/gio.h>

#include "fg-sink.h"

typedef struct
{
  GFile *target;
  GBytes *bytes;
} FgOutputFile;

gboolean fg_files_write (const FgOutputFile *files, guint count, const GPtrArray *inputs, GError **error);
gboolean fg_file_write (GFile *target, GBytes *bytes, const GPtrArray *inputs, GError **error);
gboolean fg_file_write_streamed (GFile *target, FgProducer produce, gconstpointer data,
                                 const GPtrArray *inputs, GError **error);
