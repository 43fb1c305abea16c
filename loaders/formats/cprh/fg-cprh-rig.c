/* What a musician sees of a profile: its pages, and which of its ranges are racks and plugins. */
#include <glib/gi18n.h>

#include "fg-cprh-history.h"

static const FgLeadColumn song_columns[] = {
  { "peak_load_pct" }, { "mean_load_pct" }, { "overloads", N_ ("Dropouts") }, { "peak_plugin" }, { NULL },
};

static const FgLeadColumn part_columns[] = {
  { "max_load_pct", N_ ("Peak Load") },
  { "mean_load_pct" },
  { "max_ms", N_ ("Worst Cycle") },
  { "mean_ms", N_ ("Mean Cycle") },
  { NULL },
};

static const FgAudiencePage pages[] = {
  { "extra:songs", N_ ("Songs"), song_columns },
  { "racks", NULL, part_columns },
  { "plugins", NULL, part_columns },
  { "tree", N_ ("Whole Rig"), part_columns },
  { "hitches", N_ ("Dropouts") },
  { "frames", N_ ("Second by Second"), .is_full_width = TRUE },
  { NULL },
};

const FgAudience fg_cprh_audience = {
  .pages = pages,
  .n_tabs = 3,
  .omitted = (const char *const[]){ "functions", "calls", "tracks", "markers", NULL },
  .opens_on_whole_capture = TRUE,
};

static gboolean
is_called_a_rack (const char *name)
{
  return g_regex_match_simple ("\\brack\\b", name, G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT);
}

/* Returns: (transfer full): each interned name below the root, with FG_SYMBOL_RACK if it says that it is one.
 * @has_racks is set to whether any does. */
static GHashTable *
find_named_racks (const FgCprhHistory *self, gboolean *has_racks)
{
  GHashTable *parts = g_hash_table_new (NULL, NULL);

  *has_racks = FALSE;
  for (gsize i = 0; i < self->ranges.len; i++)
    {
      const FgCprhRange *range = &FG_VECTOR_AT (&self->ranges, FgCprhRange, i);

      if (range->depth == 0 || g_hash_table_contains (parts, range->name))
        continue;

      gboolean is_rack = is_called_a_rack (range->name);
      g_hash_table_insert (parts, (gpointer) range->name, GUINT_TO_POINTER (is_rack ? FG_SYMBOL_RACK : 0));
      *has_racks |= is_rack;
    }
  return parts;
}

static gboolean
is_rack (GHashTable *parts, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (parts, name)) == FG_SYMBOL_RACK;
}

/* The file does not say what a range is. A rack has that word in its name or, if none has, lies right below
 * the root and holds others. A plugin is anything else right below a rack or the root; what lies within a
 * plugin is a step of its work.
 * Returns: (transfer full): FgSymbolFlags, by interned name. */
GHashTable *
fg_cprh_find_parts (const FgCprhHistory *self)
{
  const FgCprhRange *ranges = self->ranges.data;
  gboolean has_named_racks = FALSE;
  GHashTable *parts = find_named_racks (self, &has_named_racks);
  g_auto (FgVector) path = FG_VECTOR_INIT (const char *);

  for (gsize i = 1; !has_named_racks && i < self->ranges.len; i++)
    if (ranges[i].depth == 2 && ranges[i - 1].depth == 1)
      g_hash_table_insert (parts, (gpointer) ranges[i - 1].name, GUINT_TO_POINTER (FG_SYMBOL_RACK));
  FG_CPRH_FOR_EACH (self, interval)
    for (gsize i = 0; interval->cycle != NULL && i < interval->n_ranges; i++)
      {
        const FgCprhRange *range = &ranges[interval->first_range + i];

        path.len = range->depth;
        FG_VECTOR_PUSH (&path, const char *) = range->name;
        if (range->depth == 0 || is_rack (parts, range->name))
          continue;
        if (range->depth == 1 || is_rack (parts, FG_VECTOR_AT (&path, const char *, range->depth - 1)))
          g_hash_table_insert (parts, (gpointer) range->name, GUINT_TO_POINTER (FG_SYMBOL_PLUGIN));
      }
  return parts;
}
