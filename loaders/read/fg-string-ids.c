#include "fg-string-ids.h"

void
fg_string_ids_init (FgStringIds *self)
{
  *self = (FgStringIds){ .texts = FG_VECTOR_INIT (FgText), .storage = g_string_chunk_new (65536) };
  fg_string_ids_add_string (self, "");
}

void
fg_string_ids_clear (FgStringIds *self)
{
  fg_pair_map_clear (&self->ids);
  fg_vector_clear (&self->texts);
  g_string_chunk_free (self->storage);
}

/* Long texts whose keys collide use linear probing: each takes the next free key. */
guint32
fg_string_ids_add_slowly (FgStringIds *self, FgText text)
{
  guint64 key = fg_string_ids_get_key (text);

  for (guint32 low = (guint32) key;; low++)
    {
      guint32 string_id =
          fg_pair_map_intern (&self->ids, (guint32) (key >> 32), low, (guint32) self->texts.len);

      if (string_id == self->texts.len)
        FG_VECTOR_PUSH (&self->texts, FgText) =
            (FgText){ g_string_chunk_insert_len (self->storage, text.data, (gssize) text.length),
                      text.length };
      if (fg_string_ids_holds (self, string_id, text))
        return string_id;
    }
}

/* For text that has no readable bytes after it. */
guint32
fg_string_ids_add_string (FgStringIds *self, const char *string)
{
  char padded[8] = { 0 };
  gsize length = strlen (string);

  if (length < sizeof padded)
    g_strlcpy (padded, string, sizeof padded);
  return fg_string_ids_add_slowly (self, (FgText){ length < sizeof padded ? padded : string, length });
}
