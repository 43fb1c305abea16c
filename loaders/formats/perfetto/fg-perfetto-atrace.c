/* The lines that Android's programs write into the kernel's trace. A name may hold a bar.
 *
 *   B|pid|name            E or E|pid          a slice
 *   S|pid|name|id         F|pid|name|id       an async span
 *   G|pid|track|name|id   H|pid|track|id      an async span on a named track
 *   I|pid|name            N|pid|track|name    an instant
 *   C|pid|name|value                          a counter's point */
#include "fg-perfetto-trace.h"

/* @rest: (inout). Returns: what comes before its first bar, or all of it. */
static FgText
take_first (FgText *rest)
{
  const char *bar = memchr (rest->data, '|', rest->length);
  FgText first = { rest->data, bar != NULL ? (gsize) (bar - rest->data) : rest->length };
  gsize n_taken = first.length + (bar != NULL);

  *rest = (FgText){ rest->data + n_taken, rest->length - n_taken };
  return first;
}

/* @rest: (inout). Returns: what comes after its last bar, or all of it. */
static FgText
take_last (FgText *rest)
{
  gsize start = rest->length;

  while (start > 0 && rest->data[start - 1] != '|')
    start--;

  FgText last = { rest->data + start, rest->length - start };
  rest->length = start > 0 ? start - 1 : 0;
  return last;
}

static gboolean
is_number (FgText text)
{
  for (gsize i = 0; i < text.length; i++)
    if (!g_ascii_isdigit (text.data[i]))
      return FALSE;
  return text.length > 0;
}

static void
read_async_edge (FgPerfettoTrace *self, FgChromeEvent *event, char kind, FgText rest)
{
  event->phase = kind == 'S' || kind == 'G' ? 'b' : 'e';
  event->has_id = TRUE;
  event->id_is_local = TRUE;
  fg_chrome_keep_text (&self->chrome.id, take_last (&rest));
  if (kind == 'G' || kind == 'H')
    {
      event->track_name = fg_perfetto_add_text (self, take_first (&rest));
      event->scope = event->track_name;
      event->flags = FG_CHROME_PAIRS_BY_ID;
    }
  event->name = fg_perfetto_add_text (self, rest);
}

/* Returns: whether it has a number. */
static gboolean
read_counter (FgPerfettoTrace *self, FgChromeEvent *event, FgText rest)
{
  FgText value = take_last (&rest);

  /* Chromium adds its category. */
  if (isnan (fg_text_to_double (value)))
    value = take_last (&rest);
  if (isnan (fg_text_to_double (value)))
    return FALSE;
  event->name = fg_perfetto_add_text (self, rest);
  event->has_args = TRUE;
  fg_perfetto_set_value_arg (self, value);
  return TRUE;
}

/* Returns: whether @line is one of the above. */
static gboolean
read_line (FgPerfettoTrace *self, FgChromeThread *thread, gint64 time_ns, FgText line)
{
  FgText kind = take_first (&line);
  FgText pid_text = take_first (&line);

  if (kind.length != 1 || (kind.data[0] != 'E' && !is_number (pid_text)))
    return FALSE;

  FgChromeEvent event = fg_perfetto_make_event (kind.data[0], time_ns);
  switch (kind.data[0])
    {
    case 'E':
      fg_perfetto_add_to_thread (self, &event, thread);
      return TRUE;
    case 'N':
    case 'I':
    case 'B':
      if (kind.data[0] == 'N')
        take_first (&line);
      if (thread->pid == FG_STRING_ID_EMPTY)
        fg_chrome_move_thread (&self->chrome, thread, fg_perfetto_add_text (self, pid_text));
      event.phase = kind.data[0] == 'B' ? 'B' : 'i';
      event.name = fg_perfetto_add_text (self, line);
      fg_perfetto_add_to_thread (self, &event, thread);
      return TRUE;
    case 'S':
    case 'F':
    case 'G':
    case 'H':
      read_async_edge (self, &event, kind.data[0], line);
      break;
    case 'C':
      if (!read_counter (self, &event, line))
        return FALSE;
      break;
    default:
      return FALSE;
    }
  /* These belong to the process that they name, whichever thread wrote them. */
  fg_perfetto_add_to_thread (
      self, &event,
      fg_chrome_get_side_thread (&self->chrome, fg_perfetto_add_text (self, pid_text), "Async"));
  return TRUE;
}

void
fg_perfetto_read_atrace (FgPerfettoTrace *self, gint64 tid, gint64 time_ns, FgText line)
{
  while (line.length > 0 && (line.data[line.length - 1] == '\n' || line.data[line.length - 1] == '\0'))
    line.length--;
  if (!read_line (self, fg_perfetto_get_thread (self, tid), time_ns, line))
    self->has_unread_data = TRUE;
}
