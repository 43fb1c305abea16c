#include "fg-read-ahead.h"

#include <string.h>

#define BLOCK_BYTES ((gsize) 256 << 10)
#define N_BLOCKS 8
/* A small file, or one that is only looked into, is not worth a thread. */
#define BYTES_BEFORE_THREAD ((guint64) 1 << 20)

typedef struct
{
  gsize size; /* 0 ends the input */
  gsize taken;
  guint8 data[BLOCK_BYTES];
} Block;

/* The thread takes blocks from @empty, fills them and queues them in @filled. While it runs, it owns @in.
 */
typedef struct
{
  FgReader *in;
  GThread *thread; /* (nullable) */
  GAsyncQueue *empty;
  GAsyncQueue *filled;
  Block *blocks;
  Block *current; /* (nullable) */
  guint64 n_given;
} ReadAhead;

static gsize
copy_out (FgReader *in, guint8 *out, gsize room)
{
  gsize count = fg_reader_need (in, 1) ? MIN (room, fg_reader_get_available (in)) : 0;

  memcpy (out, in->pos, count);
  in->pos += count;
  return count;
}

static gpointer
fill_blocks (gpointer data)
{
  ReadAhead *self = data;

  for (gsize size = 1; size > 0;)
    {
      gpointer next = g_async_queue_pop (self->empty);

      if (next == self)
        break;

      Block *block = next;
      size = block->size = copy_out (self->in, block->data, BLOCK_BYTES);
      block->taken = 0;
      g_async_queue_push (self->filled, block);
    }
  return NULL;
}

/* If the thread cannot be started, reading goes on without it. */
static void
start_thread (ReadAhead *self)
{
  self->blocks = g_new (Block, N_BLOCKS);
  for (gsize i = 0; i < N_BLOCKS; i++)
    g_async_queue_push (self->empty, &self->blocks[i]);
  self->thread = g_thread_try_new ("read-ahead", fill_blocks, self, NULL);
}

static gsize
take_from_blocks (ReadAhead *self, guint8 *out, gsize room)
{
  if (self->current == NULL)
    self->current = g_async_queue_pop (self->filled);

  Block *block = self->current;
  gsize count = MIN (room, block->size - block->taken);
  memcpy (out, block->data + block->taken, count);
  block->taken += count;
  if (count > 0 && block->taken == block->size)
    g_async_queue_push (self->empty, g_steal_pointer (&self->current));
  return count;
}

static gsize
produce_ahead (gpointer state, guint8 *out, gsize room, GError **error)
{
  ReadAhead *self = state;

  if (self->blocks == NULL && self->n_given >= BYTES_BEFORE_THREAD)
    start_thread (self);

  gsize count = self->thread != NULL ? take_from_blocks (self, out, room) : copy_out (self->in, out, room);
  self->n_given += count;
  /* The thread has let go of the reader by the time that its last block arrives. */
  if (count == 0 && fg_reader_get_error (self->in) != NULL)
    g_propagate_error (error, g_error_copy (fg_reader_get_error (self->in)));
  return count;
}

static void
free_read_ahead (gpointer state)
{
  ReadAhead *self = state;

  if (self->thread != NULL)
    {
      g_async_queue_push_front (self->empty, self);
      g_thread_join (self->thread);
    }
  g_async_queue_unref (self->empty);
  g_async_queue_unref (self->filled);
  g_free (self->blocks);
  fg_reader_free (self->in);
  g_free (self);
}

/* From here on, all that feeds @self may run on another thread. It must not wait for long, as a pipe can. */
void
fg_reader_read_ahead (FgReader *self)
{
  ReadAhead *ahead = g_new0 (ReadAhead, 1);

  ahead->empty = g_async_queue_new ();
  ahead->filled = g_async_queue_new ();
  ahead->in = fg_reader_hand_over (self, produce_ahead, ahead, free_read_ahead);
}
