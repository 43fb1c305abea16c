/* A table in RFC 4180 text, a row at a time, as written by a program or saved again by a spreadsheet:
 * with commas, semicolons or tabs, a "sep=" line, title and blank rows, padded cells, and figures that
 * repeat their header's unit.
 *
 * Whatever had to be skipped or guessed is counted, for fg_csv_report(). */
#pragma once

#include "fg-builder.h"
#include "fg-reader.h"

typedef struct _FgCsv FgCsv;

/* Says whether a row is the header. Its cells are trimmed, and empty ones at its end are left off. */
typedef gboolean (*FgCsvHeaderFunc) (const char *const *cells, guint n_cells, gconstpointer data);

gboolean fg_csv_sniff (const guint8 *head, gsize size, FgCsvHeaderFunc is_header, gconstpointer data);

FgCsv *fg_csv_new (FgReader *reader);
void fg_csv_free (FgCsv *self);
void fg_csv_set_live (FgCsv *self, gboolean is_live);
void fg_csv_allow_unnamed_columns (FgCsv *self);

gboolean fg_csv_find_header (FgCsv *self, FgCsvHeaderFunc is_header, gconstpointer data);
const char *const *fg_csv_get_headers (const FgCsv *self);
guint fg_csv_get_n_columns (const FgCsv *self);
void fg_csv_set_optional_from (FgCsv *self, guint column);
void fg_csv_set_first_cell_end (FgCsv *self, const char *suffix);

gboolean fg_csv_next (FgCsv *self);
gboolean fg_csv_has_unnamed_cells (const FgCsv *self);
guint64 fg_csv_get_line (const FgCsv *self);
const char *fg_csv_get_text (const FgCsv *self, guint column);
double fg_csv_get_number (FgCsv *self, guint column);
double fg_csv_get_optional_number (FgCsv *self, guint column);
double fg_csv_parse_number (FgCsv *self, const char *text, guint64 line);

void fg_csv_report (const FgCsv *self, FgBuilder *builder, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgCsv, fg_csv_free)
