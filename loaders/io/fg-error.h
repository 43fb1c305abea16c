#pragma once

#include <glib.h>

#define FG_LOAD_ERROR (fg_load_error_quark ())

/* Cancelling gives G_IO_ERROR_CANCELLED instead. */
typedef enum
{
  FG_LOAD_ERROR_UNREADABLE,  /* missing, forbidden, or the disk failed */
  FG_LOAD_ERROR_EMPTY,       /* no bytes, or a known format with nothing in it */
  FG_LOAD_ERROR_UNKNOWN,     /* no profile */
  FG_LOAD_ERROR_UNSUPPORTED, /* a format or version that is known, and not read */
  FG_LOAD_ERROR_DAMAGED,
  FG_LOAD_ERROR_TOO_LARGE,   /* past a limit of fg-limits.h */
  FG_LOAD_ERROR_OPTION_FILE, /* the fault is in a file that says how to read the input, such as a key file */
} FgLoadError;

GQuark fg_load_error_quark (void);
