#include "fg-core-online.h"

#include <glib/gi18n.h>

#include "fg-keywords.h"

enum
{
  COUNT,
  SUM,
  MEAN,
  LEAST,
  MOST,
  STDEV,
  N_FIGURES
};

/* One row of one table. */
typedef struct
{
  const char *name; /* interned */
  double figures[N_FIGURES];
  FgQuantity quantity;
  gboolean is_whole_seconds; /* in every cell */
} Row;

/* What is known of one name. */
typedef struct
{
  Row last; /* its count is 0 until the running program has printed it */
  guint32 node;
  guint32 calls_counter;
  guint32 time_counter;
  guint32 mean_counter;
  const char *mean_unit;
  gboolean is_timer;
  double timed_ns; /* how much of the last sum the buckets hold */
  double min_ns;   /* records over all restarts */
  double max_ns;
} Probe;

struct _FgCoreOnline
{
  FgBuilder *builder;
  guint32 track;
  GHashTable *probes; /* by interned name */
  GArray *rows;       /* the last table's */
  gint64 closed_ns;   /* where the last interval ended */
  gint64 skipped_ns;  /* the last timestamp that had no table */
};

static const FgLeadColumn timer_columns[] = {
  { "calls", N_ ("Count") }, { "mean_ms" }, { "min_ms" }, { "max_ms" }, { "self_ms", N_ ("Sum") }, { NULL },
};

/* The totals are of the whole log. The other two pages follow the selection. */
static const FgAudiencePage pages[] = {
  { "extra:totals", N_ ("Totals") },
  { "functions", N_ ("In the Selection"), timer_columns, .is_full_width = TRUE },
  { "counters" },
  { NULL },
};

static const FgAudience audience = {
  .pages = pages,
  .n_tabs = 3,
  .omitted = (const char *const[]){ "tree", "calls", "tracks", "frames", NULL },
};

/* Returns: (transfer full) */
FgCoreOnline *
fg_core_online_new (FgBuilder *builder)
{
  FgCoreOnline *self = g_new (FgCoreOnline, 1);
  guint32 thread = fg_builder_add_thread (builder, "core_profiler");

  *self = (FgCoreOnline){ .builder = builder,
                          .track = fg_builder_add_track (builder, thread, FG_LAYER_SLICES, FG_TRACK_BUCKETED),
                          .probes = g_hash_table_new_full (NULL, NULL, NULL, g_free),
                          .rows = g_array_new (FALSE, FALSE, sizeof (Row)) };
  fg_builder_set_audience (builder, &audience);
  fg_builder_describe_frames (builder, NC_ ("keyword", "prints"), FG_COST_NONE, FG_NONE);
  return self;
}

void
fg_core_online_free (FgCoreOnline *self)
{
  g_hash_table_unref (self->probes);
  g_array_unref (self->rows);
  g_free (self);
}

static gboolean
parse_row (FgCoreOnline *self, GStrv cells, Row *row)
{
  *row = (Row){ .name = fg_builder_intern (self->builder, cells[0], -1), .is_whole_seconds = TRUE };
  for (int i = 0; i < N_FIGURES; i++)
    {
      FgBoxNumber number;

      if (!fg_box_parse_number (cells[i + 1], &number))
        return FALSE;
      row->figures[i] = number.value;
      if (i == COUNT)
        {
          if (number.quantity != FG_QUANTITY_PLAIN || number.value < 0)
            return FALSE;
        }
      else if (i != STDEV || number.quantity != FG_QUANTITY_NONE)
        {
          if (i != SUM && number.quantity != row->quantity)
            return FALSE;
          row->quantity = number.quantity;
          row->is_whole_seconds &= number.is_whole_seconds;
        }
    }
  return row->name[0] != '\0' && row->quantity <= FG_QUANTITY_WORDS;
}

static GArray *
parse_rows (FgCoreOnline *self, const FgBoxTable *table)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < table->rows->len; i++)
    {
      Row row;

      if (!parse_row (self, table->rows->pdata[i], &row) || !g_hash_table_add (names, (gpointer) row.name))
        return NULL;
      g_array_append_val (rows, row);
    }
  return g_steal_pointer (&rows);
}

/* Within one run of a program no count or maximum falls, and no minimum rises. */
static gboolean
shows_restart (FgCoreOnline *self, const GArray *rows, guint *n_known)
{
  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);
      const Probe *probe = g_hash_table_lookup (self->probes, row->name);

      if (probe == NULL || probe->last.figures[COUNT] <= 0)
        continue;

      const double *last = probe->last.figures;
      if (row->figures[COUNT] < last[COUNT] || row->figures[LEAST] > last[LEAST]
          || row->figures[MOST] < last[MOST] || row->quantity != probe->last.quantity)
        return TRUE;
      ++*n_known;
    }
  return FALSE;
}

static void
close_interval (FgCoreOnline *self, gint64 end_ns, const FgBucketEntry *entries, gsize n_entries)
{
  FgFrame frame = FG_FRAME_INIT (self->closed_ns, end_ns);

  frame.cost_ns = FG_NO_TIME;
  if (end_ns > self->closed_ns)
    fg_builder_add_frame (self->builder, &frame);
  if (n_entries > 0)
    fg_builder_add_bucket (
        self->builder, self->track,
        &(FgBucket){ .start_ns = self->closed_ns, .end_ns = end_ns, .n_entries = n_entries }, entries);
  self->closed_ns = end_ns;
}

static void
restart (FgCoreOnline *self, guint64 line)
{
  GHashTableIter iter;
  gpointer value;

  fg_builder_warn (self->builder, 1,
                   _ ("The totals fall at line %llu, so the program is taken to have restarted; what it did "
                      "after its last table is missing"),
                   (unsigned long long) line);
  for (g_hash_table_iter_init (&iter, self->probes); g_hash_table_iter_next (&iter, NULL, &value);)
    {
      Probe *probe = value;

      probe->last = (Row){ 0 };
      probe->timed_ns = 0;
    }
  close_interval (self, MAX (self->skipped_ns, self->closed_ns), NULL, 0);
}

static Probe *
ensure_probe (FgCoreOnline *self, const char *name)
{
  Probe *probe = g_hash_table_lookup (self->probes, name);

  if (probe != NULL)
    return probe;

  guint32 root = fg_builder_get_root (self->builder, self->track);
  guint32 symbol = fg_builder_add_symbol (self->builder, &(FgSymbol){ .name = name });

  probe = g_new (Probe, 1);
  *probe = (Probe){ .node = fg_builder_add_node (self->builder, root, symbol),
                    .calls_counter = FG_NONE,
                    .time_counter = FG_NONE,
                    .mean_counter = FG_NONE,
                    .min_ns = INFINITY,
                    .max_ns = -INFINITY };
  g_hash_table_insert (self->probes, (gpointer) name, probe);
  return probe;
}

/* A probe may be in a unit of time too. A negative value, or whole seconds, shows that the row is a probe and
 * not a timer. */
static void
classify (FgCoreOnline *self, Probe *probe, const Row *row)
{
  gboolean is_span = row->quantity == FG_QUANTITY_TIME && row->figures[LEAST] >= 0;
  gboolean is_timer = is_span && (probe->is_timer || !row->is_whole_seconds);

  if (is_span && !is_timer)
    fg_builder_note (self->builder,
                     _ ("A row with whole seconds in every cell is read as a probe, not a timer"));
  if (probe->last.figures[COUNT] > 0 && is_timer && !probe->is_timer)
    fg_builder_warn (self->builder, 1,
                     _ ("“%s” looked like a probe at first; its time until then is put in the interval that "
                        "showed it to be a timer"),
                     row->name);
  if (probe->is_timer && !is_timer)
    fg_builder_warn (self->builder, 1,
                     _ ("“%s” looked like a timer at first; its times are a probe's values"), row->name);
  probe->is_timer = is_timer;
}

/* Returns: the unit that the row's values are shown in, each of which is @scale of its figures. */
static const char *
get_unit (const Probe *probe, const Row *row, double *scale)
{
  *scale = 1;
  if (row->quantity != FG_QUANTITY_TIME)
    return row->quantity == FG_QUANTITY_WORDS ? NC_ ("keyword", "words") : "";

  gboolean is_seconds = row->is_whole_seconds && !probe->is_timer;
  *scale = is_seconds ? 1e9 : 1e6;
  return is_seconds ? "s" : "ms";
}

/* @suffix is marked as a keyword. */
static guint32
add_counter (FgCoreOnline *self, const Row *row, const char *suffix, const char *unit, FgCounterRole role)
{
  g_autofree char *name = g_strconcat (row->name, " ", suffix, NULL);
  g_autofree char *title = g_strconcat (row->name, " ", fg_translate_keyword (suffix), NULL);

  return fg_builder_add_counter (self->builder,
                                 &(FgCounter){ .name = name, .unit = unit, .role = role, .title = title });
}

static void
add_points (FgCoreOnline *self, Probe *probe, const Row *row, gint64 length_ns)
{
  double calls = row->figures[COUNT] - probe->last.figures[COUNT];
  double sum = row->figures[SUM] - probe->last.figures[SUM];
  gboolean is_late =
      probe->calls_counter == FG_NONE && probe->last.figures[COUNT] <= 0 && self->closed_ns > 0;
  double scale;
  const char *unit = get_unit (probe, row, &scale);

  if (probe->is_timer && probe->time_counter == FG_NONE)
    probe->time_counter = add_counter (self, row, NC_ ("keyword", "time"), "%", FG_ROLE_CPU);
  if (probe->calls_counter == FG_NONE)
    probe->calls_counter = add_counter (self, row, NC_ ("keyword", "calls"), "/s", FG_ROLE_OTHER);

  /* A row is left out while its count is 0, and means over the capture must count that time. */
  if (is_late)
    fg_builder_add_point (self->builder, probe->calls_counter, 0, self->closed_ns, 0);
  if (is_late && probe->is_timer)
    fg_builder_add_point (self->builder, probe->time_counter, 0, self->closed_ns, 0);

  fg_builder_add_point (self->builder, probe->calls_counter, self->closed_ns, length_ns,
                        calls * 1e9 / (double) length_ns);
  if (probe->is_timer)
    fg_builder_add_point (self->builder, probe->time_counter, self->closed_ns, length_ns,
                          100 * sum / (double) length_ns);
  else if (row->quantity != FG_QUANTITY_NONE)
    {
      if (g_strcmp0 (probe->mean_unit, unit) != 0)
        probe->mean_counter = add_counter (self, row, NC_ ("keyword", "mean"), unit, FG_ROLE_OTHER);
      probe->mean_unit = unit;
      fg_builder_add_point (self->builder, probe->mean_counter, self->closed_ns, length_ns,
                            fg_ratio (sum / scale, calls));
    }
}

/* The table's minimum and maximum are cumulative, so they belong to this interval only if they changed.
 * Leaving them out otherwise keeps the extremes of any range either right or empty. */
static FgBucketEntry
make_entry (Probe *probe, const Row *row)
{
  FgBucketEntry entry = FG_BUCKET_ENTRY_INIT (probe->node);

  entry.calls = row->figures[COUNT] - probe->last.figures[COUNT];
  if (!probe->is_timer)
    return entry;
  entry.self_ns = entry.total_ns = fmax (row->figures[SUM] - probe->timed_ns, 0);
  probe->timed_ns += entry.total_ns;
  if (row->figures[LEAST] < probe->min_ns)
    entry.min_ns = probe->min_ns = row->figures[LEAST];
  if (row->figures[MOST] > probe->max_ns)
    entry.max_ns = probe->max_ns = row->figures[MOST];
  return entry;
}

/* Takes a timestamp that had no table. Once there are rows every print has one, so the line is then the
 * program's own or the start of a new run, and only the next table can tell. */
void
fg_core_online_skip (FgCoreOnline *self, gint64 time_ns)
{
  self->skipped_ns = time_ns;
  if (self->rows->len == 0)
    close_interval (self, time_ns, NULL, 0);
}

/* Closes the interval that ends at @time_ns. Returns: FALSE, having added nothing, if a row is damaged. */
gboolean
fg_core_online_add (FgCoreOnline *self, const FgBoxTable *table, gint64 time_ns, guint64 line)
{
  GArray *rows = parse_rows (self, table);
  guint n_known = 0;

  if (rows == NULL)
    return FALSE;
  fg_builder_note (self->builder,
                   _ ("Times, probe values and counts from 1000 up are approximate: they are differences of "
                      "totals rounded to 3 to 5 digits, and can be 0 while work goes on. An interval has a "
                      "minimum or maximum only if it set a record"));
  if (shows_restart (self, rows, &n_known))
    restart (self, line);
  else if (n_known < self->rows->len)
    fg_builder_warn (self->builder, 1,
                     _ ("A table lacks a row of the one before: a line was lost, or the program restarted"));

  g_autofree FgBucketEntry *entries = g_new (FgBucketEntry, rows->len);
  gsize n_entries = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);
      Probe *probe = ensure_probe (self, row->name);

      classify (self, probe, row);
      if (time_ns > self->closed_ns)
        add_points (self, probe, row, time_ns - self->closed_ns);

      FgBucketEntry entry = make_entry (probe, row);
      if (entry.calls > 0 || entry.total_ns > 0 || !isnan (entry.min_ns) || !isnan (entry.max_ns))
        entries[n_entries++] = entry;
      probe->last = *row;
    }
  close_interval (self, time_ns, entries, n_entries);
  g_array_unref (self->rows);
  self->rows = rows;
  return TRUE;
}

/* Adds the last table as it was printed, which alone has standard deviations and probes' extremes. */
void
fg_core_online_add_totals (FgCoreOnline *self)
{
  static const FgColumn columns[] = {
    FG_NAME_COLUMN,
    { "unit", N_ ("Unit"), "", FG_COLUMN_TEXT, FG_HOLDS_UNITS | FG_HOLDS_KEYWORDS | FG_COLUMN_OFF_SCREEN },
    { "count", N_ ("Count"), "", FG_COLUMN_COUNT },
    { "sum", N_ ("Sum"), "", FG_COLUMN_NUMBER, FG_COLUMN_IN_ROW_UNIT, .rank = 1 },
    { "mean", N_ ("Mean"), "", FG_COLUMN_NUMBER, FG_COLUMN_IN_ROW_UNIT },
    { "min", N_ ("Minimum"), "", FG_COLUMN_NUMBER, FG_COLUMN_IN_ROW_UNIT },
    { "max", N_ ("Maximum"), "", FG_COLUMN_NUMBER, FG_COLUMN_IN_ROW_UNIT },
    { "stdev", N_ ("Standard deviation"), "", FG_COLUMN_NUMBER, FG_COLUMN_IN_ROW_UNIT, .rank = 2 },
  };
  g_autoptr (FgTable) table = fg_table_new (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);
      double scale;

      fg_table_add_row (table);
      fg_table_put_text (table, row->name);
      fg_table_put_text (table, get_unit (ensure_probe (self, row->name), row, &scale));
      for (int figure = 0; figure < N_FIGURES; figure++)
        fg_table_put_number (table, row->figures[figure] / (figure == COUNT ? 1 : scale));
    }
  fg_builder_add_extra (self->builder, NC_ ("name", "totals"), table);
}
