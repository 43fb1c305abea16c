/* What must hold of any profile, tried on random ones. Times are whole milliseconds ("ticks"), so sums
 * are exact, ties are common, and the reference can simply look at the stack at every tick.
 * A failure names its seed; -m thorough tries more of them. */
#include <string.h>

#include "test-profile-text.h"

#define N_TICKS 60
#define N_THREADS 3
#define N_FUNCTIONS 5
#define MAX_DEPTH 6
#define MAX_EVENTS 400
#define N_RANGES 6

typedef struct
{
  int thread;
  FgLayer layer;
  int start;
  int end;
  char stack[MAX_DEPTH + 1]; /* a letter a function; one for a slice, none for an idle sample */
} Event;

typedef struct
{
  GRand *random;
  Event events[MAX_EVENTS];
  int n_events;
  gboolean has_samples[N_THREADS];
  FgScope *scope;
} Trial;

static int
roll (Trial *self, int low, int high)
{
  return g_rand_int_range (self->random, low, high + 1);
}

static void
add_event (Trial *self, Event event, int depth)
{
  for (int i = 0; i < MIN (depth, MAX_DEPTH); i++)
    event.stack[i] = (char) ('a' + roll (self, 0, N_FUNCTIONS - 1));

  /* In a random place, as files are not in time order. */
  int place = roll (self, 0, self->n_events);
  self->events[self->n_events++] = self->events[place];
  self->events[place] = event;
}

static gboolean
crosses_any (const Trial *self, Event slice)
{
  for (const Event *other = self->events; other < self->events + self->n_events; other++)
    if (other->thread == slice.thread && other->layer == FG_LAYER_SLICES
        && ((other->start < slice.start && slice.start < other->end && other->end < slice.end)
            || (slice.start < other->start && other->start < slice.end && slice.end < other->end)))
      return TRUE;
  return FALSE;
}

static void
invent_thread (Trial *self, int thread, gboolean with_overlaps)
{
  for (int i = roll (self, 0, 60); i > 0; i--)
    {
      int step = roll (self, 0, 1) ? 1 : 10;
      int start = step * roll (self, 0, N_TICKS / step);
      int length = step * roll (self, 0, 4);
      Event slice = { thread, FG_LAYER_SLICES, start, MIN (start + length, N_TICKS) };

      if (with_overlaps || !crosses_any (self, slice))
        add_event (self, slice, 1);
    }
  self->has_samples[thread] = roll (self, 0, 2) == 0;
  for (int tick = roll (self, 0, 5); self->has_samples[thread] && tick < N_TICKS - 3;)
    {
      Event sample = { thread, FG_LAYER_SAMPLES, tick, tick + roll (self, 1, 3) };

      add_event (self, sample, roll (self, 0, MAX_DEPTH));
      tick = sample.end + (roll (self, 0, 5) == 0 ? 4 : 0);
    }
}

static FgProfile *
build (Trial *self)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("random", "Random");
  gint64 origin_ns = roll (self, -1, 1) * 1000000 * FG_SECOND;
  guint32 tracks[N_THREADS][2];

  fg_builder_set_origin (builder, origin_ns);
  for (int i = 0; i < N_THREADS; i++)
    {
      guint32 thread = fg_builder_add_thread (builder, (char[]){ (char) ('0' + i), '\0' });

      for (FgLayer layer = FG_LAYER_SLICES; layer <= FG_LAYER_SAMPLES; layer++)
        tracks[i][layer] = fg_builder_add_track (builder, thread, layer, FG_TRACK_TIMED);
    }
  for (const Event *event = self->events; event < self->events + self->n_events; event++)
    {
      guint32 track = tracks[event->thread][event->layer];
      guint32 node = fg_builder_get_root (builder, track);
      FgSpan span = { origin_ns + event->start * FG_MS, (event->end - event->start) * FG_MS, node, 0 };

      for (const char *letter = event->stack; *letter != '\0'; letter++)
        {
          guint32 symbol = fg_builder_add_symbol (builder, &(FgSymbol){ .name = (char[]){ *letter, '\0' } });

          span.node =
              event->layer == FG_LAYER_SLICES ? symbol : fg_builder_add_node (builder, span.node, symbol);
        }
      FG_VECTOR_PUSH (fg_builder_get_spans (builder, track), FgSpan) = span;
    }
  return fg_builder_finish (builder);
}

static void
select_ticks (Trial *self, int start, int end)
{
  test_select (&self->scope,
               fg_selection_new_time (self->scope->frames, (FgRange){ start * FG_MS, end * FG_MS }));
}

/* Sums are kept by key, "column function" or "column path", and a sum of 0 is left out. */

static GHashTable *
sums_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
add_to (GHashTable *sums, const char *column, const char *name, int amount)
{
  g_autofree char *key = g_strconcat (column, " ", name, NULL);
  int sum = GPOINTER_TO_INT (g_hash_table_lookup (sums, key)) + amount;

  if (amount != 0)
    g_hash_table_replace (sums, g_steal_pointer (&key), GINT_TO_POINTER (sum));
}

static void
assert_same_sums (GHashTable *got, GHashTable *expected)
{
  GHashTableIter iter;
  gpointer key = NULL;
  gpointer sum = NULL;

  g_hash_table_iter_init (&iter, expected);
  while (g_hash_table_iter_next (&iter, &key, &sum))
    if (g_hash_table_lookup (got, key) != sum)
      g_test_fail_printf ("%s is %d, not %d", (char *) key, GPOINTER_TO_INT (g_hash_table_lookup (got, key)),
                          GPOINTER_TO_INT (sum));
  if (g_hash_table_size (got) != g_hash_table_size (expected))
    g_test_fail_printf ("%u sums, not %u", g_hash_table_size (got), g_hash_table_size (expected));
}

static void
add_row_to (GHashTable *sums, const FgTable *table, guint row, const char *name)
{
  static const char *const columns[] = { "self_ms", "total_ms", "calls", "self_samples", "total_samples" };

  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      double number = fg_add_known (fg_table_lookup (table, row, columns[i]).number, 0);

      g_assert_cmpfloat (number, >=, 0);
      g_assert_cmpfloat (number, ==, round (number));
      add_to (sums, columns[i], name, (int) number);
    }
}

/* Adds the rows of the functions table by name, and those of the tree by their path: "0abc". */
static void
add_tables_to (GHashTable *sums, FgScope *scope)
{
  g_autoptr (FgTable) functions = test_make_table ("functions", scope, NULL);
  g_autoptr (FgTable) tree = test_make_table ("tree", scope, NULL);
  g_autoptr (GString) path = g_string_new ("?");

  for (guint row = 0; row < fg_table_get_n_rows (functions); row++)
    add_row_to (sums, functions, row, fg_table_lookup (functions, row, "name").text);
  for (guint row = 0; row < fg_table_get_n_rows (tree); row++)
    {
      g_string_truncate (path, 1 + fg_table_get_row (tree, row)->depth);
      g_string_append (path, fg_table_lookup (tree, row, "name").text);
      path->str[0] = fg_table_lookup (tree, row, "track").text[0];
      add_row_to (sums, tree, row, path->str);
    }
}

/* The reference. It shares no code with the model. */

static gboolean
is_counted (const Trial *self, const Event *event)
{
  return event->layer == (self->has_samples[event->thread] ? FG_LAYER_SAMPLES : FG_LAYER_SLICES);
}

static gint
compare_outer_first (gconstpointer first, gconstpointer second)
{
  const Event *a = *(const Event *const *) first;
  const Event *b = *(const Event *const *) second;

  return a->start != b->start ? a->start - b->start : (a->end != b->end ? b->end - a->end : (int) (a - b));
}

/* The stack of @thread at @tick, outermost first. With @top: (nullable), it ends in that event. */
static char *
dup_path (const Trial *self, int thread, int tick, const Event *top)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  GString *path = g_string_append_c (g_string_new (NULL), (char) ('0' + thread));

  for (const Event *event = self->events; event < self->events + self->n_events; event++)
    if (event->thread == thread && is_counted (self, event)
        && (event == top
            || (event->start <= tick && tick < event->end
                && (top == NULL || compare_outer_first (&event, &top) < 0))))
      g_ptr_array_add (open, (gpointer) event);
  g_ptr_array_sort (open, compare_outer_first);
  for (guint i = 0; i < open->len; i++)
    g_string_append (path, ((const Event *) g_ptr_array_index (open, i))->stack);
  return g_string_free (path, FALSE);
}

/* Counts one for the top of @path, and with @total_column: (nullable) for all that is on it. */
static void
count_path (GHashTable *sums, const char *path, const char *self_column, const char *total_column)
{
  gsize length = strlen (path);

  if (length == 1)
    return;
  add_to (sums, self_column, path, 1);
  add_to (sums, self_column, path + length - 1, 1);
  for (gsize i = 1; i < length && total_column != NULL; i++)
    {
      g_autofree char *prefix = g_strndup (path, i + 1);

      add_to (sums, total_column, prefix, 1);
      add_to (sums, total_column, prefix + i, strchr (path, path[i]) == path + i);
    }
}

static void
add_naively_to (GHashTable *sums, const Trial *self, int start, int end)
{
  for (int thread = 0; thread < N_THREADS; thread++)
    for (int tick = start; tick < end; tick++)
      {
        g_autofree char *path = dup_path (self, thread, tick, NULL);

        count_path (sums, path, "self_ms", "total_ms");
      }
  for (const Event *event = self->events; event < self->events + self->n_events; event++)
    if (is_counted (self, event) && event->start >= start && event->start < end)
      {
        g_autofree char *path = dup_path (self, event->thread, event->start, event);

        if (event->layer == FG_LAYER_SLICES)
          count_path (sums, path, "calls", NULL);
        else
          count_path (sums, path, "self_samples", "total_samples");
      }
}

/* The properties, each of the ticks from @start to @end */

static void
check_equals_naive (Trial *self, int start, int end)
{
  g_autoptr (GHashTable) fast = sums_new ();
  g_autoptr (GHashTable) naive = sums_new ();

  add_tables_to (fast, self->scope);
  add_naively_to (naive, self, start, end);
  assert_same_sums (fast, naive);
}

static void
check_calls_are_whole (Trial *self, int start, int end)
{
  g_autoptr (FgTable) table = test_make_table ("functions", self->scope, NULL);

  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    {
      const char *name = fg_table_lookup (table, row, "name").text;
      double count = 0;
      double sum = 0;
      double min = NAN;
      double max = NAN;

      for (const Event *event = self->events; event < self->events + self->n_events; event++)
        if (event->layer == FG_LAYER_SLICES && is_counted (self, event) && event->stack[0] == name[0]
            && event->start >= start && event->start < end)
          {
            count++;
            sum += event->end - event->start;
            min = fmin (min, event->end - event->start);
            max = fmax (max, event->end - event->start);
          }

      const char *const columns[] = { "mean_ms", "min_ms", "max_ms" };
      const double expected[] = { count > 0 ? sum / count : (double) NAN, min, max };
      for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
        {
          double got = fg_table_lookup (table, row, columns[i]).number;

          if (count > 0 ? !(fabs (got - expected[i]) < 1e-9) : !isnan (got))
            g_test_fail_printf ("%s of %s is %g, not %g", columns[i], name, got, expected[i]);
        }
    }
}

static void
check_ranges_add_up (Trial *self, int start, int end)
{
  g_autoptr (GHashTable) whole = sums_new ();
  g_autoptr (GHashTable) parts = sums_new ();
  int middle = roll (self, start, end);

  add_tables_to (whole, self->scope);
  select_ticks (self, start, middle);
  add_tables_to (parts, self->scope);
  select_ticks (self, middle, end);
  add_tables_to (parts, self->scope);
  assert_same_sums (parts, whole);
}

static double
sum_column (const FgTable *table, const char *column, const char *weight_column)
{
  double sum = 0;

  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    sum += fg_table_lookup (table, row, column).number
           * (weight_column != NULL ? fg_table_lookup (table, row, weight_column).number : 1);
  return sum;
}

static void
check_self_adds_up_to_busy (Trial *self, int start, int end)
{
  g_autoptr (FgTable) tracks = test_make_table ("tracks", self->scope, NULL);
  double busy_ms = 0;

  for (int thread = 0; thread < N_THREADS; thread++)
    for (int tick = start; tick < end; tick++)
      {
        g_autofree char *path = dup_path (self, thread, tick, NULL);

        busy_ms += path[1] != '\0';
      }
  if (sum_column (tracks, "busy_ms", "aggregated") != busy_ms)
    g_test_fail_printf ("The tracks are not busy for %g ms", busy_ms);
  for (const char *const *kind = (const char *const[]){ "functions", "groups", "tree", NULL }; *kind != NULL;
       kind++)
    {
      g_autoptr (FgTable) table = test_make_table (*kind, self->scope, NULL);

      if (sum_column (table, "self_ms", NULL) != busy_ms
          || (busy_ms > 0 && !(fabs (sum_column (table, "self_pct", NULL) - 100) < 1e-9)))
        g_test_fail_printf ("The self times of %s do not add up to %g ms", *kind, busy_ms);
    }
}

static void
assert_same_flat_rows (const GArray *rows, const GArray *expected)
{
  g_assert_cmpuint (rows->len, ==, expected->len);
  for (guint i = 0; i < rows->len; i++)
    {
      const FgFlatRow *row = &g_array_index (rows, FgFlatRow, i);
      double figures[2][sizeof (FgFigures) / sizeof (double)];

      memcpy (figures[0], &row->figures, sizeof figures[0]);
      memcpy (figures[1], &g_array_index (expected, FgFlatRow, i).figures, sizeof figures[1]);
      g_assert_cmpuint (row->symbol, ==, g_array_index (expected, FgFlatRow, i).symbol);
      for (gsize k = 0; k < G_N_ELEMENTS (figures[0]); k++)
        if (!isnan (figures[0][k]) || !isnan (figures[1][k]))
          g_assert_cmpfloat (figures[0][k], ==, figures[1][k]);
    }
}

static void
check_flat_equals_tree (Trial *self, int start, int end)
{
  const FgScope *scope = self->scope;

  g_assert_true (fg_can_flatten_spans (scope->profile, scope->tracks));
  for (FgDetail detail = FG_EVERY_FIGURE; detail <= FG_TIMES_ONLY; detail++)
    for (FgGrouping grouping = FG_BY_FUNCTION; grouping <= FG_BY_GROUP; grouping++)
      {
        g_autoptr (FgCallTree) tree = fg_scope_aggregate (scope, detail);
        g_autoptr (GArray) expected = fg_call_tree_flatten (tree, grouping);
        FgFlatProfile flat =
            fg_flatten_spans (scope->profile, scope->selection, scope->tracks, detail, grouping);

        assert_same_flat_rows (flat.rows, expected);
        g_assert_cmpfloat (fg_add_known (flat.denominators.busy_ns, 0), ==,
                           fg_add_known (tree->denominators.busy_ns, 0));
        g_assert_cmpfloat (flat.denominators.samples, ==, tree->denominators.samples);
        g_array_unref (flat.rows);
      }
}

static gboolean
is_picked (gsize frame, gconstpointer picks)
{
  return ((const gboolean *) picks)[frame];
}

/* Each tick is a frame. Where nearly all are picked, times are found by subtracting the others. */
static void
check_scattered_frames (Trial *self, int start, int end)
{
  g_autoptr (FgFrameSet) frames = fg_frame_set_new ("ticks", FG_COST_FRAME_TIME, FG_NONE);
  g_autoptr (GHashTable) fast = sums_new ();
  g_autoptr (GHashTable) naive = sums_new ();
  FgFrame ticks[N_TICKS + 1];
  gboolean picks[N_TICKS + 1];
  int odds = roll (self, 1, 9);

  for (int tick = 0; tick <= N_TICKS; tick++)
    {
      ticks[tick] = FG_FRAME_INIT (tick * FG_MS, (tick + 1) * FG_MS);
      picks[tick] = tick == start || (tick > start && tick < end && roll (self, 0, odds) > 0);
      if (picks[tick])
        add_naively_to (naive, self, tick, tick + 1);
    }
  frames->frames = ticks;
  frames->n_frames = G_N_ELEMENTS (ticks);

  g_autoptr (FgScope) framed = fg_scope_with_frames (self->scope, frames);
  g_autoptr (FgScope) scope = fg_scope_with_selection (
      framed, fg_selection_new_where (frames, 0, frames->n_frames, is_picked, picks));
  add_tables_to (fast, scope);
  assert_same_sums (fast, naive);

  const FgCallTree *full = fg_scope_get_tree (scope);
  g_autoptr (FgCallTree) times = fg_scope_aggregate (scope, FG_TIMES_ONLY);
  g_assert_cmpuint (times->n_nodes, ==, full->n_nodes);
  g_assert_cmpmem (times->nodes, times->n_nodes * sizeof *times->nodes, full->nodes,
                   full->n_nodes * sizeof *full->nodes);
}

/* Every search of a row relies on this. */
static void
check_rows_are_in_order (Trial *self, int start, int end)
{
  const FgProfile *profile = self->scope->profile;
  gsize n_spans = 0;

  for (const FgTrack *track = profile->tracks; track < profile->tracks + profile->n_tracks; track++)
    for (guint32 row = 0; row < track->n_rows; row++)
      for (gsize i = track->row_starts[row]; i < track->row_starts[row + 1]; i++, n_spans++)
        if (i > track->row_starts[row] && fg_span_end_ns (&track->spans[i - 1]) > track->spans[i].start_ns)
          g_test_fail_printf ("Row %u has an overlap", row);
  g_assert_cmpuint (n_spans, ==, self->n_events);
}

typedef struct
{
  const char *path;
  void (*check) (Trial *self, int start, int end);
  gboolean with_overlaps; /* of slices, which then have no one stack */
} Property;

static const Property properties[] = {
  { "/property/equals-naive", check_equals_naive, FALSE },
  { "/property/self-adds-up-to-busy", check_self_adds_up_to_busy, FALSE },
  { "/property/ranges-add-up", check_ranges_add_up, FALSE },
  { "/property/scattered-frames", check_scattered_frames, FALSE },
  { "/property/overlaps/flat-equals-tree", check_flat_equals_tree, TRUE },
  { "/property/overlaps/ranges-add-up", check_ranges_add_up, TRUE },
  { "/property/overlaps/calls-are-whole", check_calls_are_whole, TRUE },
  { "/property/overlaps/rows-are-in-order", check_rows_are_in_order, TRUE },
};

static void
test_property (gconstpointer data)
{
  const Property *property = data;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 5000 : 100) && !g_test_failed (); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      Trial trial = { random };

      for (int thread = 0; thread < N_THREADS; thread++)
        invent_thread (&trial, thread, property->with_overlaps);

      g_autoptr (FgProfile) profile = build (&trial);
      trial.scope = fg_scope_new (profile);
      property->check (&trial, 0, N_TICKS + 1);
      for (int i = 0; i < N_RANGES; i++)
        {
          int start = roll (&trial, 0, N_TICKS);
          int end = roll (&trial, start + 1, N_TICKS + 1);

          select_ticks (&trial, start, end);
          property->check (&trial, start, end);
        }
      if (g_test_failed ())
        g_test_message ("With seed %u", seed);
      fg_scope_unref (trial.scope);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (properties, test_property);
  return g_test_run ();
}
