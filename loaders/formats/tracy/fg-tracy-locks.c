/* Locks. Each gets a row in a table, and each wait for one gets a flow from the thread that held it. */
#include <glib/gi18n.h>

#include "fg-tracy-capture.h"

/* Taking a free lock can last this long, so a shorter wait says nothing of another thread. */
#define SHORTEST_BLOCK_NS (10 * FG_US)
#define MAX_USERS 256

/* The same three follow for shared use. */
typedef enum
{
  EVENT_WAIT,
  EVENT_OBTAIN,
  EVENT_RELEASE,
  N_EVENTS,
} Event;

/* A thread that uses the lock. */
typedef struct
{
  guint64 thread_id;
  gboolean is_shared; /* its latest wait or hold lets other readers in */
  guint64 hold_depth;
  gint64 held_since_ns;
  gboolean is_waiting;
  gint64 waiting_since_ns;
  guint64 blocker_id; /* whose hold has covered the most of its wait so far */
  FgRange blocked;    /* that part of the wait */
} User;

typedef struct
{
  User *users; /* with room for MAX_USERS */
  guint n_users;
  guint64 n_waits;
  double waited_ns;
  FgRange longest_wait;
  guint64 longest_blocker_id; /* 0 for none */
} Lock;

static gint64
get_length_ns (FgRange range)
{
  return range.end_ns - range.start_ns;
}

/* Takes note that @holder had the lock up to @time_ns. */
static void
blame (User *waiter, const User *holder, gint64 time_ns)
{
  FgRange blocked = { MAX (waiter->waiting_since_ns, holder->held_since_ns), time_ns };

  if (waiter != holder && !(waiter->is_shared && holder->is_shared)
      && get_length_ns (blocked) > get_length_ns (waiter->blocked))
    {
      waiter->blocker_id = holder->thread_id;
      waiter->blocked = blocked;
    }
}

static void
end_wait (FgTracyCapture *self, Lock *lock, User *waiter, gint64 time_ns)
{
  FgRange wait = { waiter->waiting_since_ns, time_ns };

  if (get_length_ns (wait) < 0 || !fg_tracy_admit (self, wait.start_ns))
    return;
  /* A release is timed after the unlocking, so the next thread may obtain the lock before it. */
  for (guint i = 0; i < lock->n_users && get_length_ns (wait) >= SHORTEST_BLOCK_NS; i++)
    if (lock->users[i].hold_depth > 0)
      blame (waiter, &lock->users[i], time_ns);

  gboolean was_blocked =
      get_length_ns (waiter->blocked) >= SHORTEST_BLOCK_NS && waiter->blocked.end_ns <= time_ns;
  if (was_blocked)
    {
      FgFlow flow = { .to_ns = time_ns,
                      .from_ns = waiter->blocked.end_ns,
                      .held_ns = get_length_ns (waiter->blocked) };

      flow.from_thread = fg_tracy_add_thread (self, waiter->blocker_id);
      flow.to_thread = fg_tracy_add_thread (self, waiter->thread_id);
      fg_builder_add_flow (self->builder, &flow);
    }
  if (lock->n_waits++ == 0 || get_length_ns (wait) > get_length_ns (lock->longest_wait))
    {
      lock->longest_wait = wait;
      lock->longest_blocker_id = was_blocked ? waiter->blocker_id : 0;
    }
  lock->waited_ns += (double) get_length_ns (wait);
}

static void
release (Lock *lock, User *holder, gint64 time_ns)
{
  /* A capture on demand can begin while the lock is held. */
  if (holder->hold_depth > 0)
    holder->hold_depth--;
  if (holder->hold_depth > 0 || time_ns - holder->held_since_ns < SHORTEST_BLOCK_NS)
    return;
  for (guint i = 0; i < lock->n_users; i++)
    if (lock->users[i].is_waiting)
      blame (&lock->users[i], holder, time_ns);
}

static void
apply_event (FgTracyCapture *self, Lock *lock, User *user, guint kind, gint64 time_ns)
{
  user->is_shared = kind >= N_EVENTS;
  switch (kind % N_EVENTS)
    {
    case EVENT_WAIT:
      user->is_waiting = TRUE;
      user->waiting_since_ns = time_ns;
      user->blocked = (FgRange){ 0 };
      break;
    case EVENT_OBTAIN:
      if (user->is_waiting)
        end_wait (self, lock, user, time_ns);
      user->is_waiting = FALSE;
      if (user->hold_depth++ == 0)
        user->held_since_ns = time_ns;
      break;
    default:
      release (lock, user, time_ns);
    }
}

/* i64 when it was made, 8, [u64 thread], [dt from then, 2, u8 position among those threads, u8 kind] */
static void
read_events (FgTracyCapture *self, Lock *lock)
{
  FgBinary *in = &self->in;
  gint64 time_ns = fg_tracy_read_time (in);

  fg_binary_skip (in, 8);
  FG_TRACY_FOR_EACH (in, n_left)
    if (lock->n_users < MAX_USERS)
      lock->users[lock->n_users++] = (User){ .thread_id = fg_binary_u64 (in) };
    else
      fg_binary_skip (in, 8);
  FG_TRACY_FOR_EACH (in, n_left)
    {
      fg_tracy_advance (in, &time_ns);
      fg_binary_skip (in, 2);

      guint user = fg_binary_u8 (in);
      guint kind = fg_binary_u8 (in);
      if (user >= lock->n_users || kind >= 2 * N_EVENTS)
        fg_binary_fail (in);
      else if (!in->has_failed)
        apply_event (self, lock, &lock->users[user], kind, time_ns);
    }
}

/* The row stands for the longest wait. */
static void
add_row (const FgTracyCapture *self, FgTable *table, const char *name, const FgTracyPlace *place,
         const Lock *lock)
{
  FgRow *row = fg_table_add_row (table);
  gint64 longest_ns = lock->n_waits > 0 ? get_length_ns (lock->longest_wait) : FG_NO_TIME;
  g_autofree char *holder =
      lock->longest_blocker_id != 0 ? fg_tracy_dup_thread_name (self, lock->longest_blocker_id) : NULL;

  row->id = fg_table_get_n_rows (table);
  if (longest_ns > 0)
    row->range = (FgRange){ lock->longest_wait.start_ns - self->origin_ns,
                            lock->longest_wait.end_ns - self->origin_ns };
  fg_table_put_text (table, name != NULL ? name : place->function);
  fg_table_put_number (table, (double) lock->n_waits);
  fg_table_put_number (table, lock->waited_ns / FG_MS);
  fg_table_put_number (table, fg_time_to_ms (longest_ns));
  fg_table_put_text (table, holder);
  fg_table_put_text (table, place->file);
  fg_table_put_number (table, place->line > 0 ? place->line : (double) NAN);
}

/* [4, index of its name, place, 2, its events] */
void
fg_tracy_read_locks (FgTracyCapture *self)
{
  static const FgColumn columns[] = {
    FG_NAME_COLUMN,
    /* Translators: how often a thread asked for a lock */
    { "waits", N_ ("Waits"), "", FG_COLUMN_COUNT },
    { "wait_ms", N_ ("Time Waited"), "ms", FG_COLUMN_NUMBER },
    { "max_wait_ms", N_ ("Longest Wait"), "ms", FG_COLUMN_NUMBER },
    /* Translators: the thread that held a lock during the longest wait for it */
    { "holder", N_ ("Held Then By"), "", FG_COLUMN_TEXT },
    FG_FILE_COLUMN,
    { "line", N_ ("Line"), "", FG_COLUMN_ID },
  };
  g_autoptr (FgTable) table = fg_table_new (columns, G_N_ELEMENTS (columns));
  g_autofree User *users = g_new (User, MAX_USERS);
  FgBinary *in = &self->in;
  guint wait_column = 0;

  FG_TRACY_FOR_EACH (in, n_left)
    {
      fg_binary_skip (in, 4);

      const char *name = fg_tracy_get_indexed (self, fg_tracy_read_index (in));
      const FgTracyPlace *place = fg_tracy_read_place (self);
      Lock lock = { .users = users };
      fg_binary_skip (in, 2);
      read_events (self, &lock);
      if (place != NULL && !in->has_failed)
        add_row (self, table, name, place, &lock);
    }
  if (fg_table_get_n_rows (table) == 0)
    return;
  fg_table_find_column (table, "wait_ms", &wait_column);
  fg_table_sort (table, wait_column, FALSE);
  fg_builder_add_extra (self->builder, NC_ ("name", "locks"), table);
}
