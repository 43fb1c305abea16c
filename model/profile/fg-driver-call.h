/* Work that a driver does ahead of every thread, an audio thread too. */
#pragma once

#include "fg-types.h"

/* It belongs to the range in which it ends, which is when Windows records it. */
typedef struct
{
  gint64 end_ns;
  gint64 length_ns;
  guint32 driver;        /* a symbol, which is named after the driver's file */
  gboolean is_interrupt; /* or else a deferred procedure call (DPC), which finishes an interrupt's work */
} FgDriverCall;
