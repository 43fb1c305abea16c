/* Does with a profile what a user can: selects, aggregates, builds each table, compares and exports. */
#include <string.h>

#include "fg-folded-writer.h"
#include "fg-frame-candidates.h"
#include "fg-highlight.h"
#include "fg-json.h"
#include "fg-overview.h"
#include "fg-pages.h"
#include "fg-report-subjects.h"
#include "fg-report-write.h"
#include "fg-selection-results.h"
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
choose_frames (FgScope **scope, guint way)
{
  g_autoptr (GArray) candidates = fg_frame_candidates_list ((*scope)->profile);
  const char *name =
      way == 4 && candidates->len > 0 ? g_array_index (candidates, FgFrameCandidate, 0).name : NULL;
  FgScope *cut = fg_scope_with_frame_by (*scope, name, NULL);

  if (cut != NULL)
    fg_scope_replace (scope, cut);

  const FgFrameSet *frames = (*scope)->frames;
  gint64 third_ns = (*scope)->profile->duration_ns / 3;
  FgSelection *selection = NULL;
  if (way % 4 == 1 && third_ns > 0)
    selection = fg_selection_new_time (frames, (FgRange){ third_ns, 2 * third_ns });
  else if (way % 4 == 2 && frames->n_frames > 0)
    selection = fg_selection_new_frames (frames, frames->n_frames / 2, frames->n_frames - 1);
  if (selection != NULL)
    fg_scope_replace (scope, fg_scope_with_selection (*scope, selection));
}

static FgTableRequest
make_request (FgProfile *profile, guint way)
{
  FgTableRequest request = { fg_scope_new (profile) };
  FgScope **scope = &request.scope;

  if (way == 6 || way == 7)
    fg_scope_replace (scope,
                      fg_scope_with_named_tracks (*scope, way == 6 ? FG_LAYER_SLICES : FG_LAYER_ASYNC, NULL));
  choose_frames (scope, way);
  request.options.folds_recursion = way == 2;
  request.options.direction = way % 3 == 1 ? FG_BOTTOM_UP : FG_TOP_DOWN;
  if (profile->n_symbols == 0)
    return request;

  const FgSymbol *symbol = &profile->symbols[profile->n_symbols / 2];
  if (way == 1 || way == 2 || way == 6)
    request.options.function = g_strdup (symbol->name);
  if (way == 5)
    fg_scope_replace (scope, fg_scope_with_hidden (*scope, (char *[]){ (char *) symbol->name, NULL }, NULL));
  if (way == 4 && symbol->family != NULL)
    fg_scope_replace (scope,
                      fg_scope_with_hidden (*scope, NULL, (char *[]){ (char *) symbol->family, NULL }));
  return request;
}

static FgEmphasis
make_emphasis (const FgProfile *profile, guint way)
{
  FgEmphasis emphasis = FG_EMPHASIS_NONE;

  if (profile->n_symbols == 0)
    return emphasis;
  emphasis.focus = profile->n_symbols / 2;

  const char *name = profile->symbols[emphasis.focus].name;
  guint8 *matches = way == 3 ? fg_mark_matching (profile, name, FALSE, NULL) : NULL;
  if (matches != NULL)
    {
      emphasis.search = g_strdup (name);
      emphasis.matches = g_bytes_new_take (matches, profile->n_symbols + 1);
    }
  return emphasis;
}

static void
write_tables (const FgTableRequest *request, guint way)
{
  const FgTableKind *const *kinds = fg_table_kinds_get ();
  const FgProfile *profile = request->scope->profile;

  g_array_unref (fg_list_pages (request));
  for (gsize i = 0; kinds[i] != NULL; i++)
    write_table (fg_table_kind_make (kinds[i], request, NULL), way + i);
  for (guint32 i = 0; i < profile->n_extras; i++)
    write_table (g_object_ref (profile->extras[i].table), way + i);
}

static void
compute_for_window (const FgTableRequest *request, guint way)
{
  const FgScope *scope = request->scope;
  FgEmphasis emphasis = make_emphasis (scope->profile, way);
  g_autoptr (FgResults) results =
      fg_results_compute (fg_table_kind_find (way == 6 ? "calls" : "stats"), request, &emphasis);

  g_free (fg_results_dup_status (results));
  fg_highlight_free (fg_highlight_compute (scope, &emphasis));
  fg_emphasis_clear (&emphasis);
  if (way % 4 == 0)
    fg_overview_free (fg_overview_compute (scope));
  if (way % 4 == 1)
    {
      g_autoptr (FgReport) report = fg_report_new_for_profile (scope, "input");

      g_free (fg_report_dup_text (report));
      g_free (fg_report_dup_html (report));
      g_free (fg_report_dup_markdown (report, "report.md"));
    }
}

static void
compare_with_whole (const FgScope *scope, guint way)
{
  g_autoptr (FgScope) whole = fg_scope_new (scope->profile);
  g_auto (FgTableRequest) request = { fg_scope_ref (scope) };

  fg_comparison_add (&request.comparison, FG_SIDE_BASE, whole);
  fg_comparison_add (&request.comparison, FG_SIDE_NEW, scope);
  for (const FgTableKind *const *kind = fg_table_kinds_get (); *kind != NULL; kind++)
    if ((*kind)->compared != NULL)
      write_table (fg_table_kind_make (*kind, &request, NULL), way);
}

/* An export may be refused, but what is written must not read as damaged. */
static void
check_export (gboolean is_trace, const FgTableRequest *request, gboolean is_read_back)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = is_trace
                                 ? fg_write_trace (request->scope, &error)
                                 : fg_write_folded (request->scope, request->options.folds_recursion, &error);

  g_assert_true ((bytes == NULL) == (error != NULL));
  if (bytes == NULL)
    return;
  check_output (bytes, is_trace);
  if (!is_read_back)
    return;

  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (FgSource) source = fg_source_new_for_stream (stream, "export");
  g_autoptr (GPtrArray) profiles = fg_load_profiles (source, NULL, &error);
  if (profiles != NULL)
    fuzz_check_profile (g_ptr_array_index (profiles, 0));
  else if (is_trace)
    g_assert_cmpint (error->code, !=, FG_LOAD_ERROR_DAMAGED);
}

void
fuzz_use_profile (FgProfile *profile, guint way)
{
  g_auto (FgTableRequest) request = make_request (profile, way);

  write_tables (&request, way);
  compute_for_window (&request, way);
  if (way % 4 == 2)
    compare_with_whole (request.scope, way / 4);
  check_export (TRUE, &request, way == 0);
  check_export (FALSE, &request, way == 0);
}
