#include "fg-lines.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-decode.h"
#include "fg-limits.h"

/* @reader: (transfer none) */
void
fg_lines_init (FgLines *self, FgReader *reader)
{
  *self = (FgLines){ .text = g_string_new (NULL), .reader = reader };
}

void
fg_lines_clear (FgLines *self)
{
  g_string_free (g_steal_pointer (&self->text), TRUE);
}

/* Goes on with @reader: (transfer none), which holds the bytes that follow those read so far. While
 * @is_growing, a last line with no end is held back until the rest of it comes. */
void
fg_lines_continue (FgLines *self, FgReader *reader, gboolean is_growing)
{
  self->reader = reader;
  self->is_growing = is_growing;
}

/* Returns: @at, moved past whole groups of eight bytes that are ASCII and above a carriage return. */
static const guint8 *
skip_plain_text (const guint8 *at, const guint8 *end)
{
  const guint64 ones = G_GUINT64_CONSTANT (0x0101010101010101);

  for (guint64 group = 0; end - at >= 8; at += 8)
    {
      memcpy (&group, at, sizeof group);
      if ((((group - ones * ('\r' + 1)) | group) & ones * 0x80) != 0)
        break;
    }
  return at;
}

static gboolean
is_utf8 (const GString *text)
{
  const guint8 *end = (const guint8 *) text->str + text->len;
  const guint8 *rest = skip_plain_text ((const guint8 *) text->str, end);

  return g_utf8_validate_len ((const char *) rest, (gsize) (end - rest), NULL);
}

/* Returns: whether it came to the end of the line. */
static gboolean
take_available (FgLines *self)
{
  FgReader *reader = self->reader;

  if (self->follows_cr && *reader->pos == '\n')
    reader->pos++;

  const guint8 *stop = skip_plain_text (reader->pos, reader->end);
  while (stop < reader->end && *stop != '\n' && *stop != '\r')
    stop++;
  g_string_append_len (self->text, (const char *) reader->pos, stop - reader->pos);

  gboolean has_end = stop < reader->end;
  self->follows_cr = has_end && *stop == '\r';
  reader->pos = has_end ? stop + 1 : stop;
  return has_end;
}

/* Returns: whether there was another line. */
gboolean
fg_lines_next (FgLines *self)
{
  if (!self->is_unfinished)
    g_string_truncate (self->text, 0);
  self->has_end = FALSE;
  while (!self->has_end && fg_reader_need (self->reader, 1))
    {
      self->has_end = take_available (self);
      if (self->text->len > FG_MAX_RECORD_BYTES)
        {
          fg_reader_fail (self->reader, g_error_new (FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
                                                     _ ("Line %llu is longer than the limit of %u MiB"),
                                                     (unsigned long long) self->number + 1,
                                                     (guint) (FG_MAX_RECORD_BYTES >> 20)));
          self->reader->pos = self->reader->end;
          self->is_unfinished = FALSE;
          return FALSE;
        }
    }
  self->is_unfinished = !self->has_end && self->is_growing;
  if (self->is_unfinished || (!self->has_end && self->text->len == 0))
    return FALSE;
  if (!is_utf8 (self->text) && fg_decode_fields (self->text))
    fg_reader_mark_legacy_text (self->reader);
  self->number++;
  return TRUE;
}
