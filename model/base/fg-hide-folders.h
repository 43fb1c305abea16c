/* Takes the folders out of text that is to be posted, as they tell who made a recording, and where. */
#pragma once

#include <glib.h>

char *fg_hide_folders (const char *text);
const char *fg_path_get_name (const char *path);
