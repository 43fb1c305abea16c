/* Files that are named on a command line. */
#pragma once

#include <gio/gio.h>

#include "fg-shell.h"

GFile *fg_file_new_for_argument (const char *path);
GFile *fg_file_new_for_path_or_uri (const char *argument, const char *folder);
