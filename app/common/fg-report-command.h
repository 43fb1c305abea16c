/* The command that a report ends with. It names no folder, so it is run where the files are. */
#pragma once

#include "fg-report.h"
#include "fg-study.h"
#include "fg-view-command.h"

typedef struct _FgReportCommand FgReportCommand;

FgReportCommand *fg_report_command_new (void);
FgReportCommand *fg_report_command_new_for_view (const FgViewSpec *source, const FgTableRequest *request,
                                                 FgFileNameFunc get_file_name, gpointer data);
FgReportCommand *fg_report_command_new_for_study (const FgStudy *study);
void fg_report_command_free (FgReportCommand *self);

void fg_report_command_add_file (FgReportCommand *self, const char *path, const char *identity);
void fg_report_command_add_option (FgReportCommand *self, const char *option, const char *value);
void fg_report_command_add_view (FgReportCommand *self, const FgViewSpec *spec);

void fg_report_end_with_command (FgReport *report, const FgReportCommand *command, const char *output_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgReportCommand, fg_report_command_free)
