/* The zones of threads and of GPUs. Both are trees, stored depth first with one running time. */
#include <glib/gi18n.h>

#include "fg-tracy-capture.h"

/* Stands between the name and the text in a zone's detail. Valid UTF-8 never has this byte. */
#define DETAIL_SEPARATOR "\xff"
#define NOT_KEPT G_MAXSIZE
/* The length of a span whose end has not been read, or is of no use. */
#define NO_LENGTH (-1)

/* A zone whose children are being read. */
typedef struct
{
  gsize span; /* or NOT_KEPT */
  guint64 n_siblings_left;
} OpenZone;

typedef struct
{
  FgTracyCapture *capture;
  gboolean is_gpu;
  FgVector *spans;
  gint64 time_ns;
  guint64 n_unfinished;
  guint64 n_without_length;
} Tree;

/* An FgArgumentParser. */
static void
parse_detail (const char *detail, FgArgumentFunc func, gpointer data)
{
  g_auto (GStrv) parts = g_strsplit (detail, DETAIL_SEPARATOR, 2);

  if (parts[0][0] != '\0')
    func (&(FgArgument){ "name", parts[0] }, data);
  if (parts[1][0] != '\0')
    func (&(FgArgument){ "text", parts[1] }, data);
}

/* [3, index of a text, index of a name, 3] */
static void
read_extras (FgTracyCapture *self)
{
  FgBinary *in = &self->in;

  fg_builder_set_argument_parser (self->builder, parse_detail);
  FG_TRACY_FOR_EACH (in, n_left)
    {
      FgTracyExtra *extra = &FG_VECTOR_PUSH (&self->extras, FgTracyExtra);

      fg_binary_skip (in, 3);
      extra->text_index = fg_tracy_read_index (in);
      extra->name_index = fg_tracy_read_index (in);
      fg_binary_skip (in, 3);
    }
}

static guint32
add_detail (FgTracyCapture *self, const FgTracyExtra *extra)
{
  const char *name = fg_tracy_get_indexed (self, extra->name_index);
  const char *text = fg_tracy_get_indexed (self, extra->text_index);

  if (name == NULL && text == NULL)
    return 0;

  guint32 detail = fg_pair_map_lookup (&self->details, extra->name_index, extra->text_index);
  if (detail != FG_NONE)
    return detail;

  g_autofree char *both = g_strconcat (name != NULL ? name : "", DETAIL_SEPARATOR, text, NULL);
  return fg_pair_map_intern (&self->details, extra->name_index, extra->text_index,
                             fg_builder_add_detail (self->builder, both, strlen (both)));
}

/* u32 position among the extras, of which the first is a blank */
static guint32
read_detail (FgTracyCapture *self)
{
  guint32 position = fg_binary_u32 (&self->in);

  if (G_LIKELY (position == 0))
    return 0;
  if (position < self->extras.len)
    return add_detail (self, &FG_VECTOR_AT (&self->extras, FgTracyExtra, position));
  fg_binary_fail (&self->in);
  return 0;
}

static guint32
read_symbol (FgTracyCapture *self)
{
  FgTracyPlace *place = fg_tracy_read_place (self);

  if (G_UNLIKELY (place == NULL))
    return FG_NONE;
  if (G_UNLIKELY (place->symbol == FG_NONE))
    {
      FgSymbol symbol = { .name = place->name, .file = place->file, .line = place->line };

      if (symbol.name == NULL || symbol.name[0] == '\0')
        symbol.name = place->function;
      if (symbol.name == NULL || symbol.name[0] == '\0')
        symbol.name = FG_TRACY_UNKNOWN_NAME;
      place->symbol = fg_builder_add_symbol (self->builder, &symbol);
    }
  return place->symbol;
}

/* Of a thread: place, dt start, its extra, u32 children. Of a GPU: 8, dt start, place, 5, u64 children.
 * Returns: how many children follow. */
static guint64
read_start (Tree *tree, FgSpan *span)
{
  FgTracyCapture *self = tree->capture;
  FgBinary *in = &self->in;

  if (!tree->is_gpu)
    {
      span->node = read_symbol (self);
      span->start_ns = fg_tracy_advance (in, &tree->time_ns);
      span->detail = read_detail (self);
      self->n_zones++;
      return fg_binary_u32 (in);
    }
  fg_binary_skip (in, 8);
  span->start_ns = fg_tracy_advance (in, &tree->time_ns);
  span->node = read_symbol (self);
  fg_binary_skip (in, 5);
  return fg_binary_u64 (in);
}

/* Of a thread: dt end. Of a GPU: 8, dt end, and from 0.12.4 on: 2. A negative end never came. */
static void
read_end (Tree *tree, gsize position)
{
  FgTracyCapture *self = tree->capture;
  FgBinary *in = &self->in;

  if (tree->is_gpu)
    fg_binary_skip (in, 8);

  gint64 end_ns = fg_tracy_advance (in, &tree->time_ns);
  if (tree->is_gpu && fg_tracy_is_since (self, 0, 12, 4))
    fg_binary_skip (in, 2);
  if (G_UNLIKELY (position == NOT_KEPT || in->has_failed))
    return;

  FgSpan *span = &FG_VECTOR_AT (tree->spans, FgSpan, position);
  if (G_LIKELY (end_ns >= span->start_ns))
    span->length_ns = end_ns - span->start_ns;
  else if (end_ns < 0 && !tree->is_gpu)
    {
      span->length_ns = MAX (self->last_ns - span->start_ns, 0);
      span->node |= FG_SLICE_UNFINISHED;
      tree->n_unfinished++;
    }
  else
    tree->n_without_length++;
}

static void
drop_spans_without_length (FgVector *spans, gsize first)
{
  FgSpan *all = spans->data;
  gsize n_kept = first;

  for (gsize i = first; i < spans->len; i++)
    if (all[i].length_ns != NO_LENGTH)
      all[n_kept++] = all[i];
  spans->len = n_kept;
}

static void
read_tree (FgTracyCapture *self, guint32 track, gboolean is_gpu, guint64 n_left)
{
  Tree tree = { self, is_gpu, fg_builder_get_spans (self->builder, track) };
  g_auto (FgVector) open = FG_VECTOR_INIT (OpenZone);
  gsize first = tree.spans->len;

  while (!self->in.has_failed && (n_left > 0 || open.len > 0))
    if (n_left > 0)
      {
        FgSpan span = { .length_ns = NO_LENGTH };
        OpenZone zone = { NOT_KEPT, n_left - 1 };

        n_left = read_start (&tree, &span);
        if (is_gpu && span.start_ns < 0)
          tree.n_without_length++;
        else if (fg_tracy_admit (self, span.start_ns))
          {
            zone.span = tree.spans->len;
            FG_VECTOR_PUSH (tree.spans, FgSpan) = span;
          }
        FG_VECTOR_PUSH (&open, OpenZone) = zone;
      }
    else
      {
        OpenZone zone = FG_VECTOR_AT (&open, OpenZone, --open.len);

        read_end (&tree, zone.span);
        n_left = zone.n_siblings_left;
      }
  if (self->in.has_failed || tree.n_without_length > 0)
    drop_spans_without_length (tree.spans, first);
  fg_builder_warn (self->builder, tree.n_unfinished,
                   _ ("A zone that never ended was made to last to the end of the capture"));
  if (is_gpu)
    fg_builder_warn_minor (self->builder, tree.n_without_length,
                           _ ("A GPU zone that has no times was left out"));
  else
    fg_builder_warn (self->builder, tree.n_without_length,
                     _ ("A zone that ends before it starts was left out"));
}

/* The extras; u64 zones in all, 8; [u64 thread, 17, from 0.11.1 on: 4, [zone]32, its messages, [11], its
 * samples] */
void
fg_tracy_read_threads (FgTracyCapture *self)
{
  FgBinary *in = &self->in;
  g_auto (FgPairMap) listed = { 0 };

  read_extras (self);
  self->n_zones_stated = fg_binary_u64 (in);
  fg_binary_skip (in, 8);
  FG_TRACY_FOR_EACH (in, n_left)
    {
      guint64 id = fg_binary_u64 (in);
      guint32 position = (guint32) listed.count;

      if (fg_tracy_map_intern (&listed, id, position) != position)
        fg_binary_fail (in);
      if (in->has_failed)
        return;

      guint32 thread = fg_tracy_add_thread (self, id);
      g_autofree char *name = fg_tracy_dup_thread_name (self, id);
      /* This is Tracy's name for the thread that started the program. */
      gboolean is_main = g_str_equal (name, "Main thread");
      fg_builder_set_thread (self->builder, thread,
                             &(FgThread){ .name = name, .order = is_main ? 0 : position + 1 });
      fg_binary_skip (in, fg_tracy_is_since (self, 0, 11, 1) ? 21 : 17);
      read_tree (self, fg_builder_add_track (self->builder, thread, FG_LAYER_SLICES, FG_TRACK_TIMED), FALSE,
                 fg_binary_u32 (in));
      fg_tracy_read_thread_messages (self, thread);
      fg_tracy_skip_list (in, 11);
      fg_tracy_read_samples (self, thread);
    }
}

static guint32
add_gpu_track (FgTracyCapture *self, const char *own_name, guint number)
{
  g_autofree char *name =
      own_name != NULL && own_name[0] != '\0' ? g_strdup (own_name) : g_strdup_printf ("GPU %u", number);
  guint32 thread = fg_builder_add_thread (self->builder, name);

  fg_builder_set_thread (self->builder, thread, &(FgThread){ .name = name, .order = G_MAXINT64 });
  return fg_builder_add_track (self->builder, thread, FG_LAYER_ASYNC, FG_TRACK_TIMED);
}

/* 16, [22, index of its name, 8, notes [11], [8, [zone]], notes [2, [16]]]. The notes came with 0.12.4. The
 * zones' times are on the CPU's clock. */
void
fg_tracy_read_gpu_zones (FgTracyCapture *self)
{
  FgBinary *in = &self->in;
  gboolean has_notes = fg_tracy_is_since (self, 0, 12, 4);
  guint n_contexts = 0;

  fg_binary_skip (in, 16);
  FG_TRACY_FOR_EACH (in, n_contexts_left)
    {
      fg_binary_skip (in, 22);

      guint32 track =
          add_gpu_track (self, fg_tracy_get_indexed (self, fg_tracy_read_index (in)), ++n_contexts);
      fg_binary_skip (in, 8);
      if (has_notes)
        fg_tracy_skip_list (in, 11);
      FG_TRACY_FOR_EACH (in, n_left)
        {
          fg_binary_skip (in, 8);
          read_tree (self, track, TRUE, fg_binary_u64 (in));
        }
      if (!has_notes)
        continue;
      FG_TRACY_FOR_EACH (in, n_left)
        {
          fg_binary_skip (in, 2);
          fg_tracy_skip_list (in, 16);
        }
    }
}
