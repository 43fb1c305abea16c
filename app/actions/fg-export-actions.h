#pragma once

#include "fg-window.h"

void fg_export_start (FgWindow *window, const char *format_id);
void fg_export_copy_summary (FgWindow *window);
