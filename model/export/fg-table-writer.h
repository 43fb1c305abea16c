/* A table as bytes. */
#pragma once

#include "fg-sink.h"
#include "fg-table.h"

typedef enum
{
  FG_STYLE_TEXT, /* aligned, rounded and translated, for a terminal */
  FG_STYLE_CSV,
  FG_STYLE_JSON,
  FG_STYLE_SPREADSHEET, /* CSV with a byte-order mark, and the locale's decimal point and separator */
  FG_STYLE_ROUNDED,     /* likewise, to be read by people: rounded, and without empty columns */
} FgTableStyle;

GBytes *fg_table_write (const FgTable *table, FgTableStyle style, const GPtrArray *warnings);
gboolean fg_table_stream (const FgTable *table, FgTableStyle style, const GPtrArray *warnings, FgSink sink,
                          GError **error);
char *fg_table_dup_pasteable (const FgTable *table, const GArray *rows);
void fg_append_json_string (GString *out, const char *text);
