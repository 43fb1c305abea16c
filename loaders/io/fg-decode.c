#include "fg-decode.h"

#include <glib/gi18n.h>
#include <string.h>

#define UTF8_MARK "\xef\xbb\xbf"
#define REPLACEMENT 0xfffd
/* What ends a name in the formats that are read by lines. */
#define FIELD_SEPARATORS ";,\t\""

/* Streams */

typedef struct
{
  FgReader *in;
  GConverter *converter;
  char *encoding;
  gboolean is_chosen_by_user;
} Decoder;

/* Damage keeps the text before it, as with gzip. An encoding that the user chose and that does not fit
 * fails the load, because the text before the fault is then likely to be wrong too. */
static void
set_invalid_error (const Decoder *self, GError **error)
{
  unsigned long long offset = fg_reader_get_offset (self->in);

  if (self->is_chosen_by_user)
    g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                 _ ("The text at byte %llu is not %s; give --encoding another name"), offset, self->encoding);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, _ ("The UTF-16 text is damaged at byte %llu"),
                 offset);
}

static gsize
produce_utf8 (gpointer state, guint8 *out, gsize room, GError **error)
{
  Decoder *self = state;
  gsize wanted = 1;

  for (;;)
    {
      g_autoptr (GError) cause = NULL;
      gboolean has_ended = !fg_reader_need (self->in, wanted);
      gsize available = fg_reader_get_available (self->in);
      gsize n_read = 0;
      gsize n_written = 0;

      g_converter_convert (self->converter, self->in->pos, available, out, room,
                           has_ended ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS, &n_read, &n_written,
                           &cause);
      self->in->pos += n_read;
      if (n_written > 0 || available == 0 || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NO_SPACE))
        return n_written;
      if (cause != NULL && !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
        {
          set_invalid_error (self, error);
          return 0;
        }
      if (has_ended)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                       _ ("The text is cut short inside a character, at byte %llu"),
                       (unsigned long long) fg_reader_get_offset (self->in));
          return 0;
        }
      wanted = available - n_read + 1;
    }
}

static void
free_decoder (gpointer state)
{
  Decoder *self = state;

  g_object_unref (self->converter);
  g_free (self->encoding);
  g_free (self);
}

static void
push_decoder (FgReader *reader, const char *encoding, gboolean is_chosen_by_user)
{
  GError *error = NULL;
  GCharsetConverter *converter = g_charset_converter_new ("UTF-8", encoding, &error);

  if (converter == NULL)
    {
      fg_reader_fail (reader, error);
      return;
    }

  Decoder *decoder = g_new (Decoder, 1);
  *decoder = (Decoder){ NULL, G_CONVERTER (converter), g_strdup (encoding), is_chosen_by_user };
  decoder->in = fg_reader_push (reader, produce_utf8, decoder, free_decoder);
}

static gboolean
is_plain_character (guint8 byte)
{
  return g_ascii_isprint (byte) || g_ascii_isspace (byte);
}

/* With no byte-order mark, UTF-16 is recognised by two ASCII characters, or by the corner of a boxed table.
 * @high: the index of the high byte in a 16-bit unit */
static gboolean
starts_as_utf16 (FgReader *reader, gsize high)
{
  if (!fg_reader_need (reader, 2))
    return FALSE;
  if (reader->pos[high] == 0x25 && reader->pos[1 - high] == 0x0c)
    return TRUE;
  return reader->pos[high] == 0 && is_plain_character (reader->pos[1 - high]) && fg_reader_need (reader, 4)
         && reader->pos[2 + high] == 0 && is_plain_character (reader->pos[3 - high]);
}

/* From here on, @self gives UTF-8 with no byte-order mark.
 * @encoding: (nullable): the user's choice; it is not applied to UTF-16, or to UTF-8 that has a mark */
void
fg_reader_decode (FgReader *self, const char *encoding)
{
  if (fg_reader_starts_with (self, "\xfe\xff") || starts_as_utf16 (self, 0))
    push_decoder (self, "UTF-16BE", FALSE);
  else if (fg_reader_starts_with (self, "\xff\xfe") || starts_as_utf16 (self, 1))
    push_decoder (self, "UTF-16LE", FALSE);
  else if (encoding != NULL && !fg_reader_starts_with (self, UTF8_MARK))
    push_decoder (self, encoding, TRUE);
  if (fg_reader_starts_with (self, UTF8_MARK))
    self->pos += strlen (UTF8_MARK);
}

/* Legacy text */

static gpointer
convert_upper_half (gpointer characters)
{
  for (guint byte = 0x80; byte <= 0xff; byte++)
    {
      g_autofree char *text =
          g_convert (&(char){ (char) byte }, 1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);

      /* The five undefined bytes keep their numbers, as on Windows, so that different names stay apart. */
      ((gunichar *) characters)[byte - 0x80] = text != NULL ? g_utf8_get_char (text) : byte;
    }
  return characters;
}

/* Returns: the character that @byte is in Windows-1252. No two bytes give the same one. */
gunichar
fg_decode_byte (guint8 byte)
{
  /* GLib's answers are cached, because a file may hold millions of such bytes. */
  static gunichar characters[0x80];
  static GOnce once = G_ONCE_INIT;

  return byte < 0x80 ? byte
                     : ((const gunichar *) g_once (&once, convert_upper_half, characters))[byte - 0x80];
}

/* Makes @text valid UTF-8 with no NUL. Each field is judged alone, so that a name reads the same whatever
 * else its line holds. Returns: whether any of it was legacy text. */
gboolean
fg_decode_fields (GString *text)
{
  if (g_utf8_validate_len (text->str, text->len, NULL))
    return FALSE;

  g_autoptr (GString) bytes = g_string_new_len (text->str, (gssize) text->len);
  const char *end = bytes->str + bytes->len;
  gboolean has_legacy_text = FALSE;

  g_string_truncate (text, 0);
  for (const char *field = bytes->str; field < end;)
    {
      gsize length = strcspn (field, FIELD_SEPARATORS);

      if (g_utf8_validate_len (field, length, NULL))
        g_string_append_len (text, field, (gssize) length);
      else
        {
          has_legacy_text = TRUE;
          for (gsize i = 0; i < length; i++)
            g_string_append_unichar (text, fg_decode_byte ((guint8) field[i]));
        }
      if (field + length < end)
        g_string_append_unichar (text, field[length] != '\0' ? (gunichar) field[length] : REPLACEMENT);
      field += length + 1;
    }
  return has_legacy_text;
}

/* Strings in binary files */

/* @text: (out): with U+FFFD for control characters, and for surrogates if any of them has no partner
 * Returns: whether the bytes were printable UTF-16 */
gboolean
fg_decode_utf16le (const guint8 *bytes, gsize size, GString *text)
{
  gsize n_units = size / 2;
  g_autofree gunichar2 *units = g_new0 (gunichar2, n_units + 1);
  gboolean is_printable = size % 2 == 0;

  memcpy (units, bytes, 2 * n_units);
  for (gsize i = 0; i < n_units; i++)
    {
      units[i] = GUINT16_FROM_LE (units[i]);
      if (units[i] < ' ' && !g_ascii_isspace (units[i]))
        {
          units[i] = REPLACEMENT;
          is_printable = FALSE;
        }
    }

  g_autofree char *converted = g_utf16_to_utf8 (units, -1, NULL, NULL, NULL);
  if (converted == NULL)
    {
      for (gsize i = 0; i < n_units; i++)
        if (g_unichar_type (units[i]) == G_UNICODE_SURROGATE)
          units[i] = REPLACEMENT;
      converted = g_utf16_to_utf8 (units, -1, NULL, NULL, NULL);
      is_printable = FALSE;
    }
  g_string_assign (text, converted);
  return is_printable;
}
