/* Draws the charts of a report. Any thread may do so. */
#pragma once

#include "fg-report-write.h"
#include "fg-study.h"
#include "fg-table-kind.h"

gboolean fg_report_draw_charts (FgReport *self, const FgTableRequest *request, FgReportFormat format,
                                GError **error);
gboolean fg_report_draw_study_charts (FgReport *self, const FgStudy *study, FgReportFormat format,
                                      GError **error);
