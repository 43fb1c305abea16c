/* What the program remembers from one start to the next. Only the main thread uses it. */
#pragma once

#include <gio/gio.h>

#include "fg-load-option.h"

#define FG_RECENT_FILES_KEY "recent-files"
#define FG_SOURCE_FOLDERS_KEY "source-folders"

void fg_settings_start (const char *program);
GSettings *fg_settings_get (void);
void fg_settings_add_recent_file (GFile *file);
void fg_settings_add_source_folder (GFile *folder);
char *fg_settings_dup_load_option (const FgLoadOption *option);
void fg_settings_set_load_option (const FgLoadOption *option, const char *value);

char *fg_file_dup_argument (GFile *file);
