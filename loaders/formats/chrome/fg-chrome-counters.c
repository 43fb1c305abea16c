/* Counters: C events, and the UpdateCounters instants of Chromium. */
#include "fg-chrome-trace.h"

struct _FgChromeCounters
{
  FgPairMap names;   /* name and id → a number */
  FgPairMap owners;  /* pid and tid → a number */
  FgPairMap sources; /* those two → a number */
  FgPairMap series;  /* that and a key → an index */
  FgVector ids;      /* guint32, by index: the builder's */
  GHashTable *titles;
};

FgChromeCounters *
fg_chrome_counters_new (void)
{
  FgChromeCounters *self = g_new0 (FgChromeCounters, 1);

  self->ids = FG_VECTOR_INIT (guint32);
  self->titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
fg_chrome_counters_free (FgChromeCounters *self)
{
  fg_pair_map_clear (&self->names);
  fg_pair_map_clear (&self->owners);
  fg_pair_map_clear (&self->sources);
  fg_pair_map_clear (&self->series);
  fg_vector_clear (&self->ids);
  g_hash_table_unref (self->titles);
  g_free (self);
}

static FgCounterRole
guess_role (const char *title)
{
  g_autofree char *lower = g_ascii_strdown (title, -1);

  if (strstr (lower, "memory") != NULL || strstr (lower, "heap") != NULL)
    return FG_ROLE_MEMORY;
  return strstr (lower, "cpu") != NULL ? FG_ROLE_CPU : FG_ROLE_OTHER;
}

/* Joins the event's name, id and key, leaving out the parts that add no information. */
static GString *
make_title (FgChromeTrace *trace, const FgChromeEvent *event, guint32 key)
{
  GString *title = g_string_new (fg_chrome_get_text (trace, event->name));
  const char *key_text = fg_chrome_get_text (trace, key);

  if (event->has_id)
    g_string_append_printf (title, " [%s]", fg_chrome_get_text (trace, fg_chrome_get_id (trace, event)));
  if (title->len == 0 || (key != event->name && key != FG_STRING_ID_EMPTY && strcmp (key_text, "value") != 0))
    g_string_append_printf (title, "%s%s", title->len > 0 ? ": " : "", key_text);
  return title;
}

/* If its name is taken, the counter is also named after its owner: a "thread" or "process", and the string id
 * of its number. Its role, unless given, is guessed from its name. Returns: the builder's counter. */
guint32
fg_chrome_add_counter (FgChromeTrace *trace, const FgCounter *description, const char *owner_kind,
                       guint32 owner)
{
  FgCounter counter = *description;
  g_autoptr (GString) title = g_string_new (counter.name);

  if (counter.role == FG_ROLE_OTHER)
    counter.role = guess_role (counter.name);
  if (g_hash_table_contains (trace->counters->titles, title->str))
    g_string_append_printf (title, " in %s %s", owner_kind, fg_chrome_get_text (trace, owner));
  g_hash_table_add (trace->counters->titles, g_strdup (title->str));
  counter.name = title->str;
  return fg_builder_add_counter (trace->builder, &counter);
}

static guint32
add_series (FgChromeTrace *trace, const FgChromeEvent *event, guint32 key)
{
  if (event->phase == 'C')
    {
      g_autoptr (GString) title = make_title (trace, event, key);

      return fg_chrome_add_counter (trace, &(FgCounter){ .name = title->str }, "process", event->thread->pid);
    }

  FgCounter counter = { .name = fg_chrome_get_text (trace, key) };
  if (g_str_has_suffix (counter.name, "KB"))
    counter.unit = "KiB";
  else
    counter.unit = guess_role (counter.name) == FG_ROLE_MEMORY ? "bytes" : "objects";
  return fg_chrome_add_counter (trace, &counter, "thread", event->thread->tid);
}

/* Takes the members of an object. A C event's series belong to its process, the others to their thread. */
static void
add_points (FgChromeTrace *trace, const FgChromeEvent *event, FgJson *values)
{
  FgChromeCounters *self = trace->counters;
  guint32 source = fg_pair_map_number (
      &self->sources, fg_pair_map_number (&self->names, event->name, fg_chrome_get_id (trace, event)),
      fg_pair_map_number (&self->owners, event->thread->pid,
                          event->phase == 'C' ? FG_NONE : event->thread->tid));
  FgText text;

  while (fg_json_next_member (values, &text))
    {
      guint32 key = fg_string_ids_add (&trace->string_ids, text);
      FgJsonType type = fg_json_read (values, &text);
      double value = fg_text_to_double (text);

      if (isnan (value) && type != FG_JSON_NUMBER && type != FG_JSON_NULL)
        continue;

      guint32 index = fg_pair_map_number (&self->series, source, key);
      if (index == self->ids.len)
        FG_VECTOR_PUSH (&self->ids, guint32) = add_series (trace, event, key);
      fg_builder_add_point (trace->builder, FG_VECTOR_AT (&self->ids, guint32, index), event->time_ns, 0,
                            value);
      trace->has_content = TRUE;
    }
}

void
fg_chrome_add_counters (FgChromeTrace *trace, const FgChromeEvent *event)
{
  g_auto (FgJson) args = { 0 };

  if (fg_chrome_enter_args (trace, event, &args))
    add_points (trace, event, &args);
}

/* Returns: whether the instant has the data of a page's counters. */
gboolean
fg_chrome_add_page_counters (FgChromeTrace *trace, const FgChromeEvent *event)
{
  g_auto (FgJson) args = { 0 };

  if (!fg_chrome_enter_args (trace, event, &args) || !fg_json_find_member (&args, "data")
      || !fg_json_enter_object (&args))
    return FALSE;
  add_points (trace, event, &args);
  return TRUE;
}
