/* Haxe function names, as a dump and ProfileGen's JSON both show them. */
#pragma once

#include "fg-builder.h"

/* The function that stands for a major collection. Never translated, as ProfileGen writes it too. */
#define FG_HAXE_GC_NAME "GC Major"

typedef struct _FgHaxeNames FgHaxeNames;

FgHaxeNames *fg_haxe_names_new (FgBuilder *builder);
void fg_haxe_names_free (FgHaxeNames *self);
guint32 fg_haxe_names_add (FgHaxeNames *self, const char *name, const char *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgHaxeNames, fg_haxe_names_free)
