/* Writing and copying the study of the host's current session. Each does nothing if it has none. */
#pragma once

#include "fg-action-host.h"
#include "fg-table-writer.h"

void fg_export_study_tables (FgActionHost *host, FgTableStyle style);
void fg_copy_study_command (FgActionHost *host);
