#include "fg-string-ids.h"

#define BLOCK_SIZE ((gsize) FG_STRING_OFFSET_STEP << FG_STRING_OFFSET_BITS)

void
fg_string_ids_init (FgStringIds *self)
{
  *self = (FgStringIds){ .texts = FG_VECTOR_INIT (FgText),
                         .blocks = FG_VECTOR_INIT (guint8 *),
                         .block_used = BLOCK_SIZE };
  fg_string_ids_add_string (self, "");
}

void
fg_string_ids_clear (FgStringIds *self)
{
  fg_pair_map_clear (&self->ids);
  fg_vector_clear (&self->texts);
  for (gsize i = 0; i < self->blocks.len; i++)
    g_free (FG_VECTOR_AT (&self->blocks, guint8 *, i));
  fg_vector_clear (&self->blocks);
}

/* Copies @text and gives it the next id. One that is larger than a block gets its own. Returns: its place. */
static guint32
keep (FgStringIds *self, FgText text)
{
  gsize size = (G_STRUCT_OFFSET (FgKeptString, text) + text.length + FG_STRING_OFFSET_STEP)
               / FG_STRING_OFFSET_STEP * FG_STRING_OFFSET_STEP;

  if (self->block_used + size > BLOCK_SIZE)
    {
      FG_VECTOR_PUSH (&self->blocks, guint8 *) = g_malloc (MAX (size, BLOCK_SIZE));
      self->block_used = 0;
    }

  guint32 place =
      (guint32) ((self->blocks.len - 1) << FG_STRING_OFFSET_BITS | self->block_used / FG_STRING_OFFSET_STEP);
  FgKeptString *kept = fg_string_ids_get_kept (self, place);
  self->block_used += size;
  kept->length = text.length;
  kept->id = (guint32) self->texts.len;
  memcpy (kept->text, text.data, text.length);
  kept->text[text.length] = '\0';
  FG_VECTOR_PUSH (&self->texts, FgText) = (FgText){ kept->text, text.length };
  return place;
}

/* Long texts whose keys collide use linear probing: each takes the next free key. */
guint32
fg_string_ids_add_slowly (FgStringIds *self, FgText text)
{
  guint64 key = fg_string_ids_get_key (text);
  guint32 high = (guint32) (key >> 32);
  guint32 low = (guint32) key;

  for (guint32 found; (found = fg_pair_map_lookup (&self->ids, high, low)) != FG_NONE; low++)
    {
      if (text.length < 8)
        return found;
      if (fg_kept_string_is (fg_string_ids_get_kept (self, found), text))
        return fg_string_ids_get_kept (self, found)->id;
    }

  guint32 string_id = (guint32) self->texts.len;
  guint32 place = keep (self, text);
  fg_pair_map_intern (&self->ids, high, low, text.length < 8 ? string_id : place);
  return string_id;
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
