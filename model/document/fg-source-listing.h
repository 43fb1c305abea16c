/* What the source pane shows of one function: its costliest line, that line's callers, and one of their files
 * with its times. It is made on a worker, and is then immutable. */
#pragma once

#include "fg-document.h"
#include "fg-source-file.h"

typedef struct
{
  guint32 symbol;
  const char *file; /* the profile's text */
  guint32 line;     /* 0 for none */
} FgSourcePlace;

/* Which function to list, and from where. */
typedef struct
{
  guint32 symbol;      /* or FG_NONE */
  guint32 source_line; /* the index of the line to start from, or FG_NONE for the costliest */
  gssize hitch_frame;  /* the frame in which to look for that line and its callers, or -1 for the selection */
  guint shown;         /* 0 for the function's own file, 1 for its caller's, and so on */
} FgSourceQuery;

typedef struct
{
  FgScope *scope;
  GArray *places;       /* FgSourcePlace: the function's, then its callers'; empty if it has no file */
  guint shown;          /* the index of the place whose file this is */
  GHashTable *times;    /* a line's number → its FgLineTime */
  FgSourceFile *source; /* (nullable) */
  GError *error;        /* (nullable): why the file could not be read */
} FgSourceListing;

FgSourceListing *fg_source_listing_new (const FgScope *scope, const FgSourceQuery *query,
                                        const char *const *folder_uris, GFile *recording);
void fg_source_listing_free (FgSourceListing *self);
guint32 fg_document_find_subject (FgDocument *document);
