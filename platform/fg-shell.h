/* Arguments as the system's shells pass them, and commands as those shells take them. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): the program's arguments, in the encoding that GLib has for file names. */
GStrv fg_shell_dup_arguments (char **argv);

/* Expands * and ? in @files where the shell leaves that to programs. A pattern that matches nothing stays.
 * @files: (inout) (transfer full) (nullable)
 * @folder: (nullable): where a relative path starts, if not in the current folder */
void fg_shell_expand_wildcards (GStrv *files, const char *folder);

/* Returns: (transfer full): @arguments, which hold no control character, as one line for the user's shell. */
char *fg_shell_join (const char *const *arguments);

/* @folder: (nullable): where a relative @path starts, if not in the current folder
 * Returns: (transfer full): @path, with all up to its last ".." resolved as the system would */
char *fg_resolve_parents (const char *path, const char *folder);
