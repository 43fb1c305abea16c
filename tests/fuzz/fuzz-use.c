/* Does with a profile what a user can: selects, aggregates, builds each table, compares and exports. */
#include <string.h>

#include "fg-compare.h"
#include "fg-folded-writer.h"
#include "fg-highlight.h"
#include "fg-json.h"
#include "fg-overview.h"
#include "fg-selection-results.h"
#include "fg-summary.h"
#include "fg-table-writer.h"
#include "fg-trace-writer.h"
#include "fuzz-targets.h"

/* json-glib would accept more than the standard does, so this asks the product's reader for its repairs. */
static void
check_standard_json (const char *text, gsize size)
{
  g_autofree char *padded = memcpy (g_malloc0 (size + FG_JSON_PADDING), text, size);
  g_auto (FgJson) json;

  fg_json_init_for_text (&json, (FgText){ padded, size });
  g_assert_cmpint (fg_json_peek (&json), ==, FG_JSON_OBJECT);
  fg_json_skip (&json);
  g_assert_true (json.status == FG_JSON_OK && fg_json_is_at_end (&json));
  g_assert_cmpuint (json.n_bad_escapes + json.n_controls + json.n_non_finite, ==, 0);
}

static void
check_output (GBytes *bytes, gboolean is_json)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *text = g_strndup (size > 0 ? data : "", size);

  g_assert_true (g_utf8_validate_len (text, size, NULL));
  if (is_json)
    check_standard_json (text, size);
}

/* Takes @table. */
static void
write_table (FgTable *table, guint way)
{
  static const FgTableStyle styles[] = { FG_STYLE_CSV, FG_STYLE_JSON, FG_STYLE_TEXT, FG_STYLE_SPREADSHEET };
  FgTableStyle style = styles[way % G_N_ELEMENTS (styles)];
  g_autoptr (GPtrArray) warnings = g_ptr_array_new ();
  g_autoptr (GBytes) bytes = fg_table_write (table, style, warnings);

  check_output (bytes, style == FG_STYLE_JSON);
  g_object_unref (table);
}

static void
choose_frames (FgScope *scope, guint way)
{
  g_autoptr (GArray) candidates = fg_frame_set_list_candidates (scope->profile);

  if (way == 4 && candidates->len > 0)
    fg_scope_set_frame_by (scope, g_array_index (candidates, FgFrameCandidate, 0).name, NULL);

  gsize n_frames = scope->frames->n_frames;
  gint64 third_ns = scope->profile->duration_ns / 3;
  if (way % 4 == 1 && third_ns > 0)
    fg_scope_take_selection (scope,
                             fg_selection_new_time (scope->frames, (FgRange){ third_ns, 2 * third_ns }));
  else if (way % 4 == 2 && n_frames > 0)
    fg_scope_take_selection (scope, fg_selection_new_frames (scope->frames, n_frames / 2, n_frames - 1));
}

static FgScope *
make_scope (FgProfile *profile, guint way)
{
  FgScope *scope = fg_scope_new (profile);

  if (way == 6 || way == 7)
    fg_scope_choose_tracks (scope, way == 6 ? FG_LAYER_SLICES : FG_LAYER_ASYNC, NULL, NULL);
  choose_frames (scope, way);
  scope->folds_recursion = way == 2;
  scope->direction = way % 3 == 1 ? FG_BOTTOM_UP : FG_TOP_DOWN;
  if (profile->n_symbols == 0)
    return scope;
  scope->focus = profile->n_symbols / 2;

  const FgSymbol *symbol = &profile->symbols[scope->focus];
  if (way == 1 || way == 2 || way == 6)
    scope->function = g_strdup (symbol->name);
  if (way == 3)
    scope->search = g_strdup (symbol->name);
  if (way == 5)
    fg_names_set (&scope->hidden, symbol->name, TRUE);
  if (way == 4 && symbol->family != NULL)
    fg_names_set (&scope->collapsed, symbol->family, TRUE);
  return scope;
}

static void
write_tables (FgScope *scope, guint way)
{
  gsize n_kinds = 0;
  const FgTableKind *kinds = fg_table_kinds_get (&n_kinds);

  for (gsize i = 0; i < n_kinds; i++)
    write_table (fg_table_kind_make (&kinds[i], scope, NULL), way + i);
  for (guint32 i = 0; i < scope->profile->n_extras; i++)
    write_table (g_object_ref (scope->profile->extras[i].table), way + i);
}

static void
compute_for_window (FgScope *scope, guint way)
{
  g_autoptr (FgResults) results =
      fg_results_compute (fg_scope_copy (scope), fg_table_kind_find (way == 6 ? "calls" : "stats"));

  g_free (fg_results_dup_status (results));
  fg_highlight_free (fg_highlight_compute (fg_scope_copy (scope)));
  if (way % 4 == 0)
    fg_overview_free (fg_overview_compute (fg_scope_copy (scope)));
  if (way % 4 == 1)
    g_free (fg_dup_summary (scope, "input"));
}

static void
compare_with_whole (FgScope *scope, guint way)
{
  g_autoptr (FgScope) whole = fg_scope_new (scope->profile);
  g_autoptr (GPtrArray) base = g_ptr_array_new ();
  g_autoptr (GPtrArray) next = g_ptr_array_new ();
  double rise_pct = 0;

  g_ptr_array_add (base, whole);
  g_ptr_array_add (next, scope);
  write_table (fg_compare_functions (base, next, &rise_pct), way);
  write_table (fg_compare_stats (base, next), way);
}

/* An export may be refused, but what is written must not read as damaged. */
static void
check_export (GBytes *(*write) (FgScope *, GError **), FgScope *scope, gboolean is_read_back)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = write (scope, &error);

  g_assert_true ((bytes == NULL) == (error != NULL));
  if (bytes == NULL)
    return;
  check_output (bytes, write == fg_write_trace);
  if (!is_read_back)
    return;

  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (FgSource) source = fg_source_new_for_stream (stream, "export");
  g_autoptr (GPtrArray) profiles = fg_load_profiles (source, NULL, &error);
  if (profiles != NULL)
    fuzz_check_profile (g_ptr_array_index (profiles, 0));
  else if (write == fg_write_trace)
    g_assert_cmpint (error->code, !=, FG_LOAD_ERROR_DAMAGED);
}

void
fuzz_use_profile (FgProfile *profile, guint way)
{
  g_autoptr (FgScope) scope = make_scope (profile, way);

  write_tables (scope, way);
  compute_for_window (scope, way);
  if (way % 4 == 2)
    compare_with_whole (scope, way / 4);
  check_export (fg_write_trace, scope, way == 0);
  check_export (fg_write_folded, scope, way == 0);
}
