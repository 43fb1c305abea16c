/* Turns the entries of a dump's samples into call-tree nodes. */
#pragma once

#include "fg-builder.h"

/* One resolved entry of a sample. */
typedef struct
{
  guint64 key;  /* file index and line */
  guint32 site; /* from fg_hashlink_stacks_define(), or FG_NONE for a reference */
} FgHashlinkEntry;

/* A thread's last stack. The next mostly differs in its innermost few entries alone. */
typedef struct
{
  FgVector levels;
  guint32 root;
  guint64 generation;
} FgHashlinkPath;

typedef struct _FgHashlinkStacks FgHashlinkStacks;

FgHashlinkStacks *fg_hashlink_stacks_new (FgBuilder *builder);
void fg_hashlink_stacks_free (FgHashlinkStacks *self);
guint32 fg_hashlink_stacks_define (FgHashlinkStacks *self, const char *text);
guint32 fg_hashlink_stacks_resolve (FgHashlinkStacks *self, FgHashlinkPath *path, const FgVector *entries,
                                    guint32 *detail);
guint32 fg_hashlink_stacks_add_collection (FgHashlinkStacks *self, guint32 node);
guint64 fg_hashlink_stacks_count_undefined (const FgHashlinkStacks *self);

FgHashlinkPath fg_hashlink_path_new (guint32 root);
