/* Songs and their states, as sections, as markers and as a table. A song that is played twice is there twice.
 */
#include <glib/gi18n.h>

#include "fg-cprh-history.h"

/* Intervals in a row; at least one. */
typedef struct
{
  const FgCprhInterval *begin;
  const FgCprhInterval *end;
} Run;

/* A stopped interval with no song or state does not end the current song. */
static gboolean
is_blank_stop (const FgCprhInterval *interval)
{
  return fg_cprh_is_stop (interval) && interval->song[0] == '\0' && interval->state[0] == '\0';
}

/* Returns: the first song of @rest or, with @by_state, its first state. Both are empty at the end. */
static Run
take_run (Run *rest, gboolean by_state)
{
  while (rest->begin != rest->end && is_blank_stop (rest->begin))
    rest->begin++;

  Run run = { rest->begin, rest->begin };
  for (const FgCprhInterval *next = rest->begin; next != rest->end; next++)
    if (!is_blank_stop (next))
      {
        if (next->song != run.begin->song || (by_state && next->state != run.begin->state))
          break;
        run.end = next + 1;
      }
  rest->begin = run.end;
  return run;
}

static FgRange
get_span (Run run)
{
  return (FgRange){ run.begin->frame.start_ns, run.end[-1].frame.end_ns };
}

/* Returns: (transfer none) (nullable): the name with the most self time. A rack's time is its plugins'. */
static const char *
find_heaviest (const FgCprhHistory *self, Run run)
{
  g_auto (FgPairMap) places = { 0 };
  g_auto (FgVector) sums = FG_VECTOR_INIT (guint64);
  const char *heaviest = NULL;
  guint64 most = 0;

  for (const FgCprhInterval *interval = run.begin; interval < run.end; interval++)
    for (gsize i = 1; interval->cycle != NULL && i < interval->n_ranges; i++)
      {
        const FgCprhRange *range = &FG_VECTOR_AT (&self->ranges, FgCprhRange, interval->first_range + i);
        guint32 place = fg_pair_map_intern (&places, 0, range->symbol, (guint32) sums.len);

        if (place == sums.len)
          FG_VECTOR_PUSH (&sums, guint64) = 0;

        guint64 *sum = &FG_VECTOR_AT (&sums, guint64, place);
        *sum += range->self;
        if (*sum > most)
          {
            most = *sum;
            heaviest = range->name;
          }
      }
  return heaviest;
}

/* Returns: (transfer none) (nullable): the plugin whose slowest cycle took the largest share of its buffer.
 */
static const char *
find_peak_plugin (const FgCprhHistory *self, Run run)
{
  const char *plugin = NULL;
  double highest = 0;

  for (const FgCprhInterval *interval = run.begin; interval < run.end; interval++)
    for (gsize i = 1; !fg_cprh_is_stop (interval) && i < interval->n_ranges; i++)
      {
        const FgCprhRange *range = &FG_VECTOR_AT (&self->ranges, FgCprhRange, interval->first_range + i);
        double load = range->count > 0 ? range->max / fg_cprh_get_budget_ns (interval) : 0;

        if (load > highest
            && GPOINTER_TO_UINT (g_hash_table_lookup (self->parts, range->name)) == FG_SYMBOL_PLUGIN)
          {
            highest = load;
            plugin = range->name;
          }
      }
  return plugin;
}

static void
add_row (const FgCprhHistory *self, FgTable *table, Run run, guint32 depth, const char *name)
{
  FgRange span = get_span (run);
  double first = (double) (run.begin - (const FgCprhInterval *) self->intervals.data) + 1;
  double cycles_ns = 0;
  double buffers_ns = 0;
  double peak_pct = NAN;
  double worst_ms = NAN;
  double overloads = NAN;

  for (const FgCprhInterval *interval = run.begin; interval < run.end; interval++)
    if (!fg_cprh_is_stop (interval))
      {
        cycles_ns += interval->cycle->total * self->tick_ns;
        buffers_ns += interval->cycle->count * fg_cprh_get_budget_ns (interval);
        peak_pct = fmax (peak_pct, fg_cprh_get_load_pct (self, interval));
        worst_ms = fmax (worst_ms, fg_time_to_ms (interval->frame.cost_ns));
        overloads = fg_add_known (overloads, interval->frame.cost_ns > interval->frame.budget_ns);
      }

  fg_builder_add_section (self->builder, &(FgSection){ span, depth, name });

  FgRow *row = fg_table_add_row (table);
  row->id = fg_table_get_n_rows (table);
  row->depth = depth;
  row->range = span;
  row->weight = fmax (peak_pct, 0); /* the window opens the weightiest song */
  fg_table_put_text (table, name);
  fg_table_put_number (table, fg_ratio (100 * cycles_ns, buffers_ns));
  fg_table_put_number (table, peak_pct);
  fg_table_put_number (table, worst_ms);
  fg_table_put_number (table, overloads);
  fg_table_put_text (table, find_heaviest (self, run));
  fg_table_put_number (table, fg_time_to_ms (span.start_ns));
  fg_table_put_number (table, fg_time_to_ms (span.end_ns - span.start_ns));
  fg_table_put_number (table, first);
  fg_table_put_number (table, first + (double) (run.end - run.begin) - 1);
  fg_table_put_text (table, depth == 0 ? NC_ ("keyword", "song") : NC_ ("keyword", "state"));
  fg_table_put_text (table, find_peak_plugin (self, run));
}

static const char *
get_song_name (Run run)
{
  return run.begin->song[0] != '\0' ? run.begin->song : NC_ ("name", "(no song)");
}

static void
add_marker (const FgCprhHistory *self, Run run)
{
  FgRange span = get_span (run);
  g_autofree char *name = run.begin->state[0] != '\0'
                              ? g_strconcat (get_song_name (run), " – ", run.begin->state, NULL)
                              : g_strdup (get_song_name (run));

  fg_builder_add_marker (self->builder,
                         &(FgMarker){ span.start_ns, span.end_ns - span.start_ns, name, FG_NONE, 0 });
}

void
fg_cprh_add_songs (const FgCprhHistory *self)
{
  static const FgColumn columns[] = {
    { "name", N_ ("Song or State"), "", FG_COLUMN_TEXT, FG_HOLDS_NAMES | FG_COLUMN_SEARCHED },
    { "mean_load_pct", N_ ("Mean Load"), "%", FG_COLUMN_NUMBER },
    { "peak_load_pct", N_ ("Peak Load"), "%", FG_COLUMN_NUMBER },
    { "max_ms", N_ ("Worst Cycle"), "ms", FG_COLUMN_NUMBER },
    { "overloads", N_ ("Overloads"), "", FG_COLUMN_COUNT },
    { "heaviest", N_ ("Heaviest Plugin"), "", FG_COLUMN_TEXT, FG_COLUMN_OPTIONAL },
    { "start_ms", N_ ("Start"), "ms", FG_COLUMN_NUMBER, FG_HOLDS_INSTANTS },
    { "duration_ms", N_ ("Length"), "ms", FG_COLUMN_NUMBER },
    { "first_frame", N_ ("First Interval"), "", FG_COLUMN_ID, FG_COLUMN_OPTIONAL },
    { "last_frame", N_ ("Last Interval"), "", FG_COLUMN_ID, FG_COLUMN_OPTIONAL },
    { "kind", N_ ("Kind"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS | FG_COLUMN_OPTIONAL },
    { "peak_plugin", N_ ("Plugin with the Highest Peak"), "", FG_COLUMN_TEXT },
  };
  g_autoptr (FgTable) table = fg_table_new (columns, G_N_ELEMENTS (columns));
  const FgCprhInterval *all = self->intervals.data;
  Run songs = { all, self->intervals.len > 0 ? all + self->intervals.len : all };

  for (Run song = take_run (&songs, FALSE); song.begin != song.end; song = take_run (&songs, FALSE))
    {
      Run states = song;

      add_row (self, table, song, 0, get_song_name (song));
      for (Run state = take_run (&states, TRUE); state.begin != state.end; state = take_run (&states, TRUE))
        {
          add_row (self, table, state, 1,
                   state.begin->state[0] != '\0' ? state.begin->state : NC_ ("name", "(no state)"));
          add_marker (self, state);
        }
    }
  fg_builder_add_extra (self->builder, NC_ ("name", "songs"), table);
}
