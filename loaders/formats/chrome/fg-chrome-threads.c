/* Threads and processes: who they are, what they are called, and in what order they are shown. */
#include <glib/gi18n.h>

#include "fg-chrome-trace.h"
#include "fg-limits.h"

static guint32
find_process (FgChromeTrace *trace, guint32 pid)
{
  guint32 index = fg_pair_map_intern (&trace->process_ids, pid, 0, (guint32) trace->processes.len);

  if (index == trace->processes.len)
    FG_VECTOR_PUSH (&trace->processes, FgChromeProcess) = (FgChromeProcess){ FG_NONE, 0 };
  return index;
}

static FgChromeProcess *
get_process (FgChromeTrace *trace, guint32 pid)
{
  guint32 index = find_process (trace, pid);

  return &FG_VECTOR_AT (&trace->processes, FgChromeProcess, index);
}

static FgChromeThread *
intern_thread (FgChromeTrace *trace, FgPairMap *ids, guint32 pid, guint32 tid)
{
  guint32 index = fg_pair_map_intern (ids, pid, tid, trace->threads->len);

  if (G_UNLIKELY (index == trace->threads->len))
    {
      FgChromeThread thread = { .pid = pid,
                                .tid = tid,
                                .name = FG_NONE,
                                .id = FG_NONE,
                                .tracks = { FG_NONE, FG_NONE, FG_NONE },
                                .last_ns = -FG_TIME_LIMIT_NS,
                                .sampled = { FG_TIME_LIMIT_NS, -FG_TIME_LIMIT_NS } };

      g_ptr_array_add (trace->threads, g_memdup2 (&thread, sizeof thread));
      find_process (trace, pid);
      if (index == FG_MAX_THREADS)
        fg_reader_fail (trace->reader,
                        g_error_new (FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
                                     _ ("The trace has more than the limit of %d threads"), FG_MAX_THREADS));
    }
  return g_ptr_array_index (trace->threads, index);
}

/* Either string id may be FG_NONE: no pid means 0, and no tid means the pid. Returns: (transfer none) */
FgChromeThread *
fg_chrome_get_thread (FgChromeTrace *trace, guint32 pid, guint32 tid)
{
  if (pid == FG_NONE)
    pid = fg_string_ids_add_string (&trace->string_ids, "0");
  return intern_thread (trace, &trace->thread_ids, pid, tid != FG_NONE ? tid : pid);
}

/* Returns: (transfer none): the made-up thread of that name, shown after the process's real ones. */
FgChromeThread *
fg_chrome_get_side_thread (FgChromeTrace *trace, guint32 pid, const char *name)
{
  FgChromeThread *thread =
      intern_thread (trace, &trace->side_ids, pid, fg_string_ids_add_string (&trace->string_ids, name));

  thread->name = thread->tid;
  thread->is_side = TRUE;
  return thread;
}

/* For a thread that was made with an empty pid, as its process was not yet known. */
void
fg_chrome_move_thread (FgChromeTrace *trace, FgChromeThread *thread, guint32 pid)
{
  thread->pid = pid;
  find_process (trace, pid);
}

void
fg_chrome_name_process (FgChromeTrace *trace, guint32 pid, guint32 name)
{
  get_process (trace, pid)->name = name;
}

void
fg_chrome_thread_free (gpointer thread)
{
  g_clear_pointer (&((FgChromeThread *) thread)->edges, fg_chrome_edges_free);
  g_clear_pointer (&((FgChromeThread *) thread)->cpu_times, fg_chrome_cpu_times_free);
  g_free (thread);
}

/* Returns: the builder's thread. A thread that is only named never gets one. */
guint32
fg_chrome_use_thread (FgChromeTrace *trace, FgChromeThread *thread)
{
  if (thread->id == FG_NONE)
    thread->id = fg_builder_add_thread (trace->builder, "");
  return thread->id;
}

guint32
fg_chrome_use_track (FgChromeTrace *trace, FgChromeThread *thread, FgLayer layer)
{
  if (thread->tracks[layer] == FG_NONE)
    thread->tracks[layer] =
        fg_builder_add_track (trace->builder, fg_chrome_use_thread (trace, thread), layer, FG_TRACK_TIMED);
  return thread->tracks[layer];
}

static void
read_name (FgChromeTrace *trace, FgJson *args, guint32 *name)
{
  guint32 string_id =
      fg_json_find_member (args, "name") ? fg_chrome_read_string_id (trace, args, FG_NONE) : FG_NONE;

  if (string_id != FG_NONE && string_id != FG_STRING_ID_EMPTY)
    *name = string_id;
}

static void
read_sort_index (FgJson *args, gint64 *sort_index)
{
  FgText text;

  if (fg_json_find_member (args, "sort_index") && fg_json_read (args, &text) != FG_JSON_NOTHING
      && fg_text_to_scaled (text, 0) != FG_NO_TIME)
    *sort_index = fg_text_to_scaled (text, 0);
}

void
fg_chrome_add_metadata (FgChromeTrace *trace, const FgChromeEvent *event)
{
  const char *kind = fg_chrome_get_text (trace, event->name);
  FgChromeThread *thread = event->thread;
  g_auto (FgJson) args = { 0 };

  if (!fg_chrome_enter_args (trace, event, &args))
    return;
  if (strcmp (kind, "thread_name") == 0)
    {
      read_name (trace, &args, &thread->name);
      if (trace->first_named == NULL)
        trace->first_named = thread;
    }
  else if (strcmp (kind, "process_name") == 0)
    read_name (trace, &args, &get_process (trace, thread->pid)->name);
  else if (strcmp (kind, "thread_sort_index") == 0)
    read_sort_index (&args, &thread->sort_index);
  else if (strcmp (kind, "process_sort_index") == 0)
    read_sort_index (&args, &get_process (trace, thread->pid)->sort_index);
}

/* uftrace names thread N as if it were process N, which then has no events of its own. */
static guint32
find_name (const FgChromeTrace *trace, const FgChromeThread *thread)
{
  if (thread->name != FG_NONE)
    return thread->name;

  guint32 index_plus_one =
      fg_pair_map_probe (&trace->thread_ids, (guint64) thread->tid << 32 | thread->tid)->value_plus_one;
  const FgChromeThread *alias =
      index_plus_one > 0 ? g_ptr_array_index (trace->threads, index_plus_one - 1) : NULL;
  return alias != NULL && alias->id == FG_NONE ? alias->name : FG_NONE;
}

/* An id that is not a number is used as the name. Generated names are not translated, as scripts select by
 * them. */
static char *
dup_label (const char *kind, const char *id)
{
  return g_ascii_isalpha (id[0]) ? g_strdup (id) : g_strdup_printf ("%s %s", kind, id);
}

/* Returns: (transfer full) */
char *
fg_chrome_dup_thread_name (FgChromeTrace *trace, const FgChromeThread *thread)
{
  guint32 name = find_name (trace, thread);

  return name != FG_NONE ? g_strdup (fg_chrome_get_text (trace, name))
                         : dup_label ("Thread", fg_chrome_get_text (trace, thread->tid));
}

static gint
compare_threads (gconstpointer first, gconstpointer second, gpointer data)
{
  FgChromeTrace *trace = data;
  const FgChromeThread *a = *(FgChromeThread *const *) first;
  const FgChromeThread *b = *(FgChromeThread *const *) second;
  const FgChromeProcess *of_a = get_process (trace, a->pid);
  const FgChromeProcess *of_b = get_process (trace, b->pid);

  if (of_a->sort_index != of_b->sort_index)
    return FG_COMPARE (of_a->sort_index, of_b->sort_index);
  if (of_a != of_b)
    return FG_COMPARE (of_a, of_b);
  return a->is_side != b->is_side ? FG_COMPARE (a->is_side, b->is_side)
                                  : FG_COMPARE (a->sort_index, b->sort_index);
}

static void
describe_thread (FgChromeTrace *trace, const FgChromeThread *thread, gint64 order, gboolean has_peers,
                 gboolean shares_tid)
{
  const char *pid = fg_chrome_get_text (trace, thread->pid);
  guint32 process_name = get_process (trace, thread->pid)->name;
  g_autofree char *name = fg_chrome_dup_thread_name (trace, thread);
  g_autofree char *process = NULL;
  g_autofree char *long_name = NULL;

  if (process_name != FG_NONE)
    process = g_strdup (fg_chrome_get_text (trace, process_name));
  else if (has_peers && thread->pid != FG_STRING_ID_EMPTY)
    process = dup_label ("Process", pid);
  if (shares_tid && thread->pid != FG_STRING_ID_EMPTY
      && (thread->is_side || find_name (trace, thread) == FG_NONE))
    long_name = g_strdup_printf ("%s in process %s", name, pid);
  fg_builder_set_thread (trace->builder, thread->id,
                         &(FgThread){ long_name != NULL ? long_name : name, process, order });
}

void
fg_chrome_describe_threads (FgChromeTrace *trace)
{
  g_autoptr (GPtrArray) used = g_ptr_array_new ();
  g_autofree guint32 *tid_uses = g_new0 (guint32, trace->string_ids.texts.len);
  gboolean has_peers = FALSE;

  for (guint i = 0; i < trace->threads->len; i++)
    {
      FgChromeThread *thread = g_ptr_array_index (trace->threads, i);

      if (thread->id == FG_NONE)
        continue;
      g_ptr_array_add (used, thread);
      tid_uses[thread->tid]++;
      has_peers = has_peers || thread->pid != ((const FgChromeThread *) g_ptr_array_index (used, 0))->pid;
    }
  g_ptr_array_sort_with_data (used, compare_threads, trace);
  for (guint i = 0; i < used->len; i++)
    {
      const FgChromeThread *thread = g_ptr_array_index (used, i);

      describe_thread (trace, thread, i, has_peers, tid_uses[thread->tid] > 1);
    }
}
