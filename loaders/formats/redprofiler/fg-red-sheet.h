/* One CSV file of a capture, held whole, with its cells reached by role. */
#pragma once

#include "fg-csv.h"
#include "fg-red-columns.h"

typedef struct
{
  FgRedKind kind;
  const char *name;
  FgRedColumns columns;
  gsize n_rows; /* less a row of totals at the end */

  /*< private >*/
  FgCsv *csv;
  GStringChunk *strings;
  FgVector cells; /* const char *, row by row */
  FgVector lines; /* guint64, for each row */
  guint64 n_bad_numbers;
  guint64 first_bad_line;
  guint64 n_skipped;
  guint64 first_skipped_line;
} FgRedSheet;

gboolean fg_red_sheet_sniff (FgRedKind kind, const guint8 *head, gsize size);
FgRedSheet *fg_red_sheet_read (FgRedKind kind, FgReader *reader, GKeyFile *keys, FgBuilder *builder,
                               GError **error);
void fg_red_sheet_free (FgRedSheet *self);

gboolean fg_red_sheet_check (const FgRedSheet *self, GError **error);
const char *fg_red_sheet_get_text (const FgRedSheet *self, gsize row, FgRedRole role);
double fg_red_sheet_get_number (FgRedSheet *self, gsize row, FgRedRole role);
void fg_red_sheet_skip (FgRedSheet *self, gsize row);
void fg_red_sheet_finish (FgRedSheet *self, FgBuilder *builder);

static inline gboolean
fg_red_sheet_has (const FgRedSheet *self, FgRedRole role)
{
  return self != NULL && self->columns.of[role].is_present;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgRedSheet, fg_red_sheet_free)
