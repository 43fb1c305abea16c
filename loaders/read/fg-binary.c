#include "fg-binary.h"

/* Reads @size bytes of UTF-8, or as much of them as comes before a zero byte.
 * Returns: (transfer full): valid UTF-8, which is empty on failure. */
char *
fg_binary_text (FgBinary *self, guint64 size)
{
  const char *bytes = (const char *) fg_binary_take (self, size);

  if (bytes == NULL || size == 0)
    return g_strdup ("");

  const char *zero = memchr (bytes, 0, (gsize) size);
  return g_utf8_make_valid (bytes, zero != NULL ? zero - bytes : (gssize) size);
}

/* Returns: how many bytes come up to the first zero unit, with it; more than are left if there is none. */
static gsize
measure_terminated (FgBinary *self, gsize unit_size)
{
  gsize size = unit_size;

  while (fg_binary_has (self, size) && (self->pos[size - unit_size] != 0 || self->pos[size - 1] != 0))
    size += unit_size;
  return size;
}

/* Reads UTF-8 and the zero byte that ends it. Returns: (transfer full): as fg_binary_text(). */
char *
fg_binary_terminated_text (FgBinary *self)
{
  return fg_binary_text (self, measure_terminated (self, 1));
}

/* Reads UTF-16 and the zero unit that ends it. Returns: (transfer full): as fg_binary_text(). */
char *
fg_binary_terminated_utf16 (FgBinary *self)
{
  FgBinary units = fg_binary_block (self, measure_terminated (self, 2));
  GString *text = g_string_new (NULL);

  for (gunichar unit = fg_binary_u16 (&units); unit != 0; unit = fg_binary_u16 (&units))
    {
      FgBinary ahead = units;
      gunichar next = fg_binary_u16 (&ahead);

      if ((unit & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00)
        {
          unit = 0x10000 + ((unit & 0x3ff) << 10) + (next & 0x3ff);
          units = ahead;
        }
      g_string_append_unichar (text, g_unichar_validate (unit) ? unit : 0xfffd);
    }
  return g_string_free (text, FALSE);
}
