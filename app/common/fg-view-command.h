/* The frameglass-cli command that prints the table of a view. */
#pragma once

#include "fg-table-kind.h"
#include "fg-view-spec.h"

/* Returns: (transfer none) (nullable): the name of the file that @profile was read from; NULL if no file
 * holds it any longer, as after "Compare with Previous". */
typedef const char *(*FgFileNameFunc) (const FgProfile *profile, gpointer data);

GStrv fg_view_command_new (const FgViewSpec *source, const FgTableKind *kind, const FgTableRequest *request,
                           FgFileNameFunc get_file_name, gpointer data);
char *fg_command_dup_line (const char *const *arguments);

/* For other commands that repeat a view */
FgViewSpec *fg_view_spec_dup_for_command (const FgViewSpec *source, const FgScope *scope,
                                          const FgTableOptions *table, gboolean is_comparison);
GPtrArray *fg_side_list_files (const GPtrArray *runs, char **range);
