#include "test-figures.h"

#include <string.h>

static gboolean
is_named (const FgProfile *profile, guint32 node, const char *name)
{
  guint32 symbol = profile->nodes[node].symbol;

  return symbol != FG_NONE && strcmp (profile->symbols[symbol].name, name) == 0;
}

static gboolean
has_caller (const FgProfile *profile, guint32 node, const char *name)
{
  for (node = profile->nodes[node].parent; node != FG_NONE; node = profile->nodes[node].parent)
    if (is_named (profile, node, name))
      return TRUE;
  return FALSE;
}

static void
add_span (const FgProfile *profile, FgLayer layer, const FgSpan *span, const char *name, TestFigures *figures)
{
  gboolean is_own = is_named (profile, span->node, name);
  gboolean is_within = has_caller (profile, span->node, name);

  figures->self_ns += is_own ? span->length_ns : 0;
  if (layer == FG_LAYER_SAMPLES)
    {
      figures->self_samples += is_own;
      figures->total_samples += is_own || is_within;
      figures->total_ns += is_own || is_within ? span->length_ns : 0;
      return;
    }
  figures->calls += is_own;
  figures->total_ns += is_own && !is_within ? span->length_ns : 0;
  if (is_named (profile, profile->nodes[span->node].parent, name))
    figures->self_ns -= span->length_ns;
}

/* Over all slices and samples. */
TestFigures
test_measure (const FgProfile *profile, const char *name)
{
  TestFigures figures = { 0 };

  for (guint32 t = 0; t < profile->n_tracks; t++)
    for (gsize i = 0; profile->tracks[t].layer != FG_LAYER_ASYNC && i < profile->tracks[t].n_spans; i++)
      add_span (profile, profile->tracks[t].layer, &profile->tracks[t].spans[i], name, &figures);
  return figures;
}

guint
test_count_functions (const FgProfile *profile)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint32 t = 0; t < profile->n_tracks; t++)
    for (gsize i = 0; profile->tracks[t].layer != FG_LAYER_ASYNC && i < profile->tracks[t].n_spans; i++)
      for (guint32 node = profile->tracks[t].spans[i].node; node != profile->tracks[t].root;
           node = profile->nodes[node].parent)
        g_hash_table_add (seen, (gpointer) &profile->symbols[profile->nodes[node].symbol]);
  return g_hash_table_size (seen);
}

const FgSymbol *
test_find_symbol (const FgProfile *profile, const char *name)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    if (strcmp (profile->symbols[i].name, name) == 0)
      return &profile->symbols[i];
  g_error ("no function is called %s", name);
}

/* Apostrophes stand for quotes, which spares the backslashes. */
FgProfile *
test_load_json (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return test_load_bytes (json, (gssize) strlen (json));
}

/* Every prefix must fail with a message, or load with a warning of its own and no more than the whole. */
void
test_assert_prefixes_load (const char *relative, gsize n_silent_allowed)
{
  g_autoptr (GBytes) bytes = test_data_bytes (relative);
  g_autoptr (FgProfile) whole = test_load (relative);
  gsize n_loaded = 0;
  gsize n_silent = 0;

  for (gsize size = 0; size < g_bytes_get_size (bytes); size++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) profiles =
          test_try_load_bytes (g_bytes_get_data (bytes, NULL), (gssize) size, "cut", &error);

      if (profiles == NULL)
        {
          g_assert_true (error->domain == FG_LOAD_ERROR);
          g_assert_cmpuint (strlen (error->message), >, 10);
          continue;
        }

      const FgProfile *profile = g_ptr_array_index (profiles, 0);
      for (FgLayer layer = 0; layer < FG_LAYER_DEFAULT; layer++)
        g_assert_cmpuint (fg_profile_count_spans (profile, layer), <=, fg_profile_count_spans (whole, layer));
      n_silent += !test_has_warning (profile, "cut short");
      n_loaded++;
    }
  g_assert_cmpuint (n_loaded, >, 0);
  g_assert_cmpuint (n_silent, <=, n_silent_allowed);
}
