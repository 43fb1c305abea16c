/* The files of a capture, and which of their columns is which. */
#pragma once

#include <gio/gio.h>

typedef enum
{
  FG_RED_MODS,
  FG_RED_FILES,
  FG_RED_FUNCTIONS,
  FG_RED_CET_MODS,
  FG_RED_CET_FUNCTIONS,
  FG_RED_FRAMES,
  FG_RED_SPIKES,
  FG_RED_MEMORY,
  FG_RED_MEMORY_CLASSES,
  FG_RED_TIMELINE,
  FG_RED_NATIVES,
  FG_RED_N_KINDS,
} FgRedKind;

typedef enum
{
  /* Names */
  FG_RED_MOD,
  FG_RED_FILE,
  FG_RED_FUNCTION,
  FG_RED_NATIVE,
  FG_RED_CLASS,
  /* Plain numbers */
  FG_RED_LINE,
  FG_RED_CALLS,
  FG_RED_FRAME,
  FG_RED_RANK,
  FG_RED_CREATED,
  FG_RED_DESTROYED,
  FG_RED_ALIVE,
  /* Times */
  FG_RED_TIME,
  FG_RED_SELF,
  FG_RED_TOTAL,
  FG_RED_MAX,
  FG_RED_MAIN,
  FG_RED_WORKER,
  FG_RED_GC,
  FG_RED_LENGTH,
  FG_RED_SCRIPT,
  /* Sizes */
  FG_RED_HEAP,
  FG_RED_N_ROLES,
} FgRedRole;

typedef struct
{
  gboolean is_present;
  guint index;
  double scale; /* to nanoseconds or bytes */
  gboolean is_unit_assumed;
} FgRedColumn;

typedef struct
{
  FgRedColumn of[FG_RED_N_ROLES];
} FgRedColumns;

const char *fg_red_kind_get_file_name (FgRedKind kind);
gboolean fg_red_headers_have (const char *const *headers, guint n_headers, const char *phrase);
gboolean fg_red_keys_check (GKeyFile *keys, GError **error);
FgRedColumns fg_red_columns_match (FgRedKind kind, const char *const *headers, guint n_headers,
                                   GKeyFile *keys, GPtrArray *not_found);
const char *fg_red_columns_find_lack (const FgRedColumns *self, FgRedKind kind);
