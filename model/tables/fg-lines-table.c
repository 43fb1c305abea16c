/* Self time by source line, for samples whose detail is "file:line". */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-table-registry.h"

/* The samples of one function with one detail. */
typedef struct
{
  guint32 symbol;
  guint32 detail;
  double self_ns;
  double samples;
} Site;

typedef struct
{
  GArray *sites; /* Site */
  FgPairMap numbers;
} Tally;

/* Samples are cut and counted as fg_aggregate() does, so a function's lines add up to its self time. */
static void
add_samples (Tally *self, const FgProfile *profile, FgSpanRange run, FgRange range)
{
  for (const FgSpan *span = run.begin; span < run.end; span++)
    {
      guint32 symbol = profile->nodes[span->node].symbol;

      if (symbol == FG_NONE)
        continue;

      guint32 number = fg_pair_map_intern (&self->numbers, symbol, span->detail, self->sites->len);
      if (number == self->sites->len)
        g_array_append_vals (self->sites, &(Site){ symbol, span->detail, 0, 0 }, 1);

      Site *site = &g_array_index (self->sites, Site, number);
      site->self_ns += (double) fg_range_overlap_ns (range, span->start_ns, fg_span_end_ns (span));
      site->samples += span->start_ns >= range.start_ns ? 1 : 0;
    }
}

/* Returns: (transfer full) (element-type Site) */
static GArray *
list_sites (const FgScope *scope)
{
  const FgProfile *profile = scope->profile;
  Tally tally = { g_array_new (FALSE, FALSE, sizeof (Site)) };

  for (guint32 t = 0; t < profile->n_tracks; t++)
    {
      const FgTrack *track = &profile->tracks[t];

      if (track->layer != FG_LAYER_SAMPLES || track->n_rows == 0 || !fg_scope_counts_track (scope, t))
        continue;
      for (gsize i = 0; i < scope->selection->n_parts; i++)
        {
          FgRange range = scope->selection->parts[i].range;

          add_samples (&tally, profile, fg_track_get_row (track, 0, range), range);
        }
    }
  fg_pair_map_clear (&tally.numbers);
  return tally.sites;
}

/* @line: (out). Returns: (transfer full) (nullable): the file, if @detail names a line of one. */
static char *
parse_place (const char *detail, gint64 *line)
{
  const char *colon = detail != NULL ? strrchr (detail, ':') : NULL;

  if (colon == NULL || !g_ascii_string_to_signed (colon + 1, 10, 1, G_MAXINT32, line, NULL))
    return NULL;
  return g_strndup (detail, (gsize) (colon - detail));
}

static gboolean
has_lines (const FgProfile *profile)
{
  for (guint32 t = 0; t < profile->n_tracks; t++)
    for (gsize i = 0; profile->tracks[t].layer == FG_LAYER_SAMPLES && i < profile->tracks[t].n_spans; i++)
      if (profile->tracks[t].spans[i].detail != 0)
        return TRUE;
  return FALSE;
}

static gboolean
is_hidden (const FgScope *scope, const FgSymbol *symbol)
{
  return fg_names_have (scope->hidden, symbol->name)
         || (symbol->group != NULL && fg_names_have (scope->hidden, symbol->group))
         || (symbol->family != NULL && fg_names_have (scope->hidden, symbol->family));
}

static gint
compare_largest_first (gconstpointer first, gconstpointer second)
{
  const Site *a = first;
  const Site *b = second;

  if (a->self_ns != b->self_ns)
    return FG_COMPARE (b->self_ns, a->self_ns);
  return a->symbol != b->symbol ? FG_COMPARE (a->symbol, b->symbol) : FG_COMPARE (a->detail, b->detail);
}

FgTable *
fg_make_lines_table (FgScope *scope)
{
  static const FgColumn columns[] = {
    { "name", N_ ("Name"), "", FG_COLUMN_TEXT },
    { "file", N_ ("File"), "", FG_COLUMN_TEXT },
    { "line", N_ ("Line"), "", FG_COLUMN_ID },
    { "self_ms", N_ ("Self"), "ms", FG_COLUMN_NUMBER },
    { "self_pct", N_ ("Self"), "%", FG_COLUMN_NUMBER },
    { "self_samples", N_ ("Self Samples"), "", FG_COLUMN_COUNT },
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));

  if (!has_lines (scope->profile))
    {
      fg_table_add_remark (table, _ ("This profile does not record which source lines were running"));
      return table;
    }

  g_autoptr (GArray) sites = list_sites (scope);
  double busy_ns = fg_scope_get_tree (scope)->denominators.busy_ns;

  g_array_sort (sites, compare_largest_first);
  for (guint i = 0; i < sites->len; i++)
    {
      const Site *site = &g_array_index (sites, Site, i);
      const FgSymbol *symbol = &scope->profile->symbols[site->symbol];

      if (is_hidden (scope, symbol) || (site->self_ns == 0 && site->samples == 0))
        continue;

      gint64 line = 0;
      g_autofree char *file = parse_place (fg_profile_get_detail (scope->profile, site->detail), &line);
      FgRow *row = fg_table_add_row (table);

      row->symbol = site->symbol;
      row->id = (guint64) site->symbol << 32 | site->detail;
      fg_table_put_text (table, symbol->name);
      fg_table_put_text (table, file != NULL ? file : symbol->file);
      fg_table_put_number (table, file != NULL ? (double) line : (double) NAN);
      fg_table_put_number (table, site->self_ns / 1e6);
      fg_table_put_number (table, fg_ratio (100 * site->self_ns, busy_ns));
      fg_table_put_number (table, site->samples);
    }
  return table;
}
