/* The captures that a study's files and folders hold. It is filled once, and then threads may share it. */
#pragma once

#include <gio/gio.h>

#include "fg-profile.h"

typedef struct
{
  char *file;          /* as it was named, made fit to show */
  GFile *location;     /* (nullable): NULL for standard input */
  GPtrArray *profiles; /* (element-type FgProfile) */
} FgCapture;

/* A file or run that does not count. */
typedef struct
{
  char *file;
  char *reason; /* it names no folder */
} FgLeftOut;

typedef struct
{
  GArray *captures;  /* (element-type FgCapture) */
  GArray *left_out;  /* (element-type FgLeftOut): what could not be read */
  GPtrArray *inputs; /* (element-type GFile): what an export must not write over */
  GStrv paths;       /* (nullable): the files and folders that were named, but for those that gave nothing */
} FgCaptures;

FgCaptures *fg_captures_new (void);
FgCaptures *fg_captures_ref (const FgCaptures *self);
void fg_captures_unref (FgCaptures *self);
void fg_captures_add (FgCaptures *self, const char *file, GFile *location, GPtrArray *profiles);

GArray *fg_left_out_list_new (void);
void fg_left_out_list_add (GArray *list, const char *file, const char *reason);

const char *fg_profile_get_study_kind (const FgProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgCaptures, fg_captures_unref)
