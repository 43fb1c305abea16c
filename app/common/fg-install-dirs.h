/* Finds the programs' own files from where the program is, so that a build folder or any prefix works. */
#pragma once

#include <glib.h>

char *fg_places_dup_schema_folder (const char *program);
char *fg_places_dup_manual_folder (const char *program);
void fg_start_translations (const char *program);
