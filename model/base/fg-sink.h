/* Takes output piece by piece, so that the whole of it is never in memory. */
#pragma once

#include <glib.h>

typedef struct
{
  gboolean (*write) (GBytes *piece, gpointer data, GError **error);
  gpointer data;
} FgSink;

/* Writes all of some output to @sink, and stops at the first error. */
typedef gboolean (*FgProducer) (FgSink sink, gconstpointer data, GError **error);
