/* Standard input, for which GIO has no portable stream. */
#pragma once

#include <gio/gio.h>

/* Returns: (transfer full) */
GInputStream *fg_standard_input_open (void);

/* Returns: whether a second launch can hand its standard input to the running one. */
gboolean fg_standard_input_can_be_handed_over (void);

/* Returns: (transfer full) (nullable): the standard input of the launch that gave @command_line. */
GInputStream *fg_standard_input_open_for_launch (GApplicationCommandLine *command_line);

/* Standard input may be a file, which an export must not write over.
 * @stream: (nullable): from fg_standard_input_open_for_launch(); NULL for this process's own
 * Returns: (transfer full) (nullable): a name for that file, valid while it is open */
GFile *fg_standard_input_dup_file (GInputStream *stream);
