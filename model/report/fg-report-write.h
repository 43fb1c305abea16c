/* A report as an HTML page, as Markdown with its pictures, or as plain text. */
#pragma once

#include <gio/gio.h>

#include "fg-report.h"

typedef enum
{
  FG_REPORT_HTML,
  FG_REPORT_MARKDOWN,
} FgReportFormat;

gboolean fg_report_choose_format (const char *file_name, FgReportFormat *format, GError **error);
gboolean fg_report_save (const FgReport *self, GFile *target, const GPtrArray *inputs, GError **error);

char *fg_report_dup_html (const FgReport *self);
char *fg_report_dup_markdown (const FgReport *self, const char *file_name);
char *fg_report_dup_text (const FgReport *self);

/* For the writers */
char *fg_report_chart_dup_file_name (const FgReportChart *chart, const char *report_name);
char *fg_report_column_dup_heading (const FgReportColumn *column);
const char *fg_report_get_command_caption (void);
char *fg_report_dup_left_out (guint n_rows);
char *fg_report_dup_credit (void);
