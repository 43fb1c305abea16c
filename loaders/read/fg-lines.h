/* Text, a line at a time. Lines end in LF, CRLF or CR. Legacy text is converted: see fg-decode.h. */
#pragma once

#include "fg-reader.h"

typedef struct
{
  GString *text;    /* the current line: valid UTF-8, with no line end and no NUL */
  guint64 number;   /* of the current line, from 1 */
  gboolean has_end; /* FALSE for a last line that just stops */

  /*< private >*/
  FgReader *reader;
  gboolean is_growing;
  gboolean is_unfinished;
  gboolean follows_cr;
} FgLines;

void fg_lines_init (FgLines *self, FgReader *reader);
void fg_lines_clear (FgLines *self);
void fg_lines_continue (FgLines *self, FgReader *reader, gboolean is_growing);
gboolean fg_lines_next (FgLines *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgLines, fg_lines_clear)
