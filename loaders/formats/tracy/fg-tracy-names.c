/* The strings, threads and source locations that the other parts refer to. */
#include <glib/gi18n.h>

#include "fg-tracy-capture.h"

/* An event of a few bytes can refer to a string, so this bounds the work that it causes. */
#define MAX_STRING_BYTES 4096
#define REF_IS_POSITION (1 << 0)
#define REF_IS_SET (1 << 1)

/* Returns: (transfer none) (nullable) */
static const char *
get_string (const FgTracyCapture *self, guint64 position)
{
  return position < self->strings->len ? g_ptr_array_index (self->strings, position) : NULL;
}

/* Returns: (transfer none) (nullable) */
const char *
fg_tracy_get_indexed (const FgTracyCapture *self, guint32 index)
{
  return index > 0 ? get_string (self, index - 1) : NULL;
}

/* Returns: (transfer none) (nullable): NULL if the program never sent the text. */
const char *
fg_tracy_get_literal (const FgTracyCapture *self, guint64 key)
{
  return get_string (self, fg_tracy_map_lookup (&self->literals, key));
}

/* Returns: (transfer none) (nullable) */
const char *
fg_tracy_read_ref (FgTracyCapture *self)
{
  guint64 value = fg_binary_u64 (&self->in);
  guint8 flags = fg_binary_u8 (&self->in);

  if ((flags & REF_IS_SET) == 0)
    return NULL;
  return (flags & REF_IS_POSITION) != 0 ? get_string (self, value) : fg_tracy_get_literal (self, value);
}

/* [u64 key, @n_skipped bytes, u64 address of a string] */
static void
read_string_map (FgTracyCapture *self, const FgPairMap *addresses, guint n_skipped, FgPairMap *map)
{
  FgBinary *in = &self->in;

  FG_TRACY_FOR_EACH (in, n_left)
    {
      guint64 key = fg_binary_u64 (in);

      fg_binary_skip (in, n_skipped);

      guint32 position = fg_tracy_map_lookup (addresses, fg_binary_u64 (in));
      const char *text = get_string (self, position);
      /* A thread that the program did not name has its id for a name, and the system may know a better. */
      gboolean is_own_id = map == &self->thread_names && text != NULL
                           && g_ascii_string_to_unsigned (text, 10, key, key, NULL, NULL);
      if (text != NULL && !is_own_id)
        fg_tracy_map_intern (map, key, position);
    }
}

/* Strings [u64 address, [u8]]; literals; the program's names for threads; the system's; [8]; [8] */
void
fg_tracy_read_names (FgTracyCapture *self)
{
  FgBinary *in = &self->in;
  g_auto (FgPairMap) addresses = { 0 };

  FG_TRACY_FOR_EACH (in, n_left)
    {
      guint64 address = fg_binary_u64 (in);
      guint64 size = fg_binary_u64 (in);

      if (size >= FG_MAX_RECORD_BYTES)
        fg_binary_fail (in);
      fg_tracy_map_intern (&addresses, address, self->strings->len);
      g_ptr_array_add (self->strings, fg_binary_text (in, MIN (size, MAX_STRING_BYTES)));
      if (size > MAX_STRING_BYTES)
        {
          fg_binary_skip (in, size - MAX_STRING_BYTES);
          fg_builder_warn_minor (self->builder, !in->has_failed, _ ("A very long name was shortened"));
        }
    }
  if (in->has_failed && self->strings->len > 0)
    g_ptr_array_remove_index (self->strings, self->strings->len - 1);
  read_string_map (self, &addresses, 0, &self->literals);
  read_string_map (self, &addresses, 0, &self->thread_names);
  read_string_map (self, &addresses, 8, &self->thread_names);
  fg_tracy_skip_list (in, 8);
  fg_tracy_skip_list (in, 8);
}

/* ref name, ref function, ref file, u32 line, 4 */
static FgTracyPlace
read_location (FgTracyCapture *self)
{
  FgTracyPlace place = { .symbol = FG_NONE };

  place.name = fg_tracy_read_ref (self);
  place.function = fg_tracy_read_ref (self);
  place.file = fg_tracy_read_ref (self);
  place.line = fg_binary_u32 (&self->in);
  fg_binary_skip (&self->in, 4);
  return place;
}

/* [u64 key, location]; the keys in the order that places count them [u64]; those made at run time
 * [location]; [10]; [10] */
void
fg_tracy_read_places (FgTracyCapture *self)
{
  FgBinary *in = &self->in;
  g_auto (FgVector) keyed = FG_VECTOR_INIT (FgTracyPlace);
  g_auto (FgPairMap) keys = { 0 };

  FG_TRACY_FOR_EACH (in, n_left)
    {
      fg_tracy_map_intern (&keys, fg_binary_u64 (in), (guint32) keyed.len);
      FG_VECTOR_PUSH (&keyed, FgTracyPlace) = read_location (self);
    }
  FG_TRACY_FOR_EACH (in, n_left)
    {
      guint32 position = fg_tracy_map_lookup (&keys, fg_binary_u64 (in));

      FG_VECTOR_PUSH (&self->static_places, FgTracyPlace) =
          position < keyed.len ? FG_VECTOR_AT (&keyed, FgTracyPlace, position)
                               : (FgTracyPlace){ .symbol = FG_NONE };
    }
  FG_TRACY_FOR_EACH (in, n_left)
    FG_VECTOR_PUSH (&self->dynamic_places, FgTracyPlace) = read_location (self);
  fg_tracy_skip_list (in, 10);
  fg_tracy_skip_list (in, 10);
}

/* Returns: (transfer none) (nullable): NULL, having failed the reader, if there is no such place. */
FgTracyPlace *
fg_tracy_read_place (FgTracyCapture *self)
{
  int number = fg_binary_i16 (&self->in);
  FgVector *places = number >= 0 ? &self->static_places : &self->dynamic_places;
  gsize position = (gsize) (number >= 0 ? number : -number - 1);

  if (G_LIKELY (position < places->len && !self->in.has_failed))
    return &FG_VECTOR_AT (places, FgTracyPlace, position);
  fg_binary_fail (&self->in);
  return NULL;
}

/* Returns: (transfer full) */
char *
fg_tracy_dup_thread_name (const FgTracyCapture *self, guint64 id)
{
  const char *name = get_string (self, fg_tracy_map_lookup (&self->thread_names, id));

  if (name == NULL || name[0] == '\0' || g_str_equal (name, "???"))
    return g_strdup_printf ("Thread %" G_GUINT64_FORMAT, id);
  return g_strdup (name);
}

/* Returns: the builder's thread for @id, which is added if it is new. */
guint32
fg_tracy_add_thread (FgTracyCapture *self, guint64 id)
{
  guint32 thread = fg_tracy_map_lookup (&self->threads, id);

  if (thread != FG_NONE)
    return thread;

  g_autofree char *name = fg_tracy_dup_thread_name (self, id);
  return fg_tracy_map_intern (&self->threads, id, fg_builder_add_thread (self->builder, name));
}
