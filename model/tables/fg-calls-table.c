/* One function's longest calls. */
#include <glib/gi18n.h>

#include "fg-occurrences.h"
#include "fg-table-kind.h"

#define MAX_CALLS 1000

static gint
compare_longest_first (gconstpointer first, gconstpointer second)
{
  const FgRange *a = &((const FgOccurrence *) first)->range;
  const FgRange *b = &((const FgOccurrence *) second)->range;

  return FG_COMPARE (b->end_ns - b->start_ns, a->end_ns - a->start_ns);
}

static FgTable *
make_calls_table (const FgTableRequest *request)
{
  const FgScope *scope = request->scope;
  static const FgColumn columns[] = {
    FG_NAME_COLUMN,
    { "duration_ms", N_ ("Length"), "ms", FG_COLUMN_NUMBER },
    { "start_ms", N_ ("Start"), "ms", FG_COLUMN_NUMBER, FG_HOLDS_INSTANTS },
    { "frame", N_ ("Frame"), "", FG_COLUMN_ID },
    FG_THREAD_COLUMN,
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));
  g_autofree guint8 *marks = fg_mark_named (scope->profile, request->options.function);
  g_autoptr (GArray) calls = fg_list_calls (scope, marks);

  g_array_sort (calls, compare_longest_first);
  for (guint i = 0; i < MIN (calls->len, MAX_CALLS); i++)
    {
      const FgOccurrence *call = &g_array_index (calls, FgOccurrence, i);
      FgRow *row = fg_table_add_row (table);
      gsize frame = 0;
      gboolean has_frame =
          fg_frame_set_find (scope->frames, (FgRange){ call->range.start_ns, call->range.start_ns + 1 },
                             &frame)
          > 0;

      row->symbol = call->symbol;
      row->range = call->range;
      fg_table_put_text (table, scope->profile->symbols[call->symbol].name);
      fg_table_put_number (table, fg_time_to_ms (call->range.end_ns - call->range.start_ns));
      fg_table_put_number (table, fg_time_to_ms (call->range.start_ns));
      fg_table_put_number (table, has_frame ? (double) frame + 1 : (double) NAN);
      fg_table_put_text (table, scope->profile->tracks[call->track].name);
    }
  if (request->options.function == NULL)
    fg_table_add_remark (table, _ ("Choose a function to see its calls"));
  else if (calls->len == 0)
    fg_table_add_remark (table,
                         _ ("No call of %s starts in the selection. Only slices are calls; samples are not"),
                         request->options.function);
  else if (calls->len > MAX_CALLS)
    fg_table_add_remark (table, _ ("Only the longest %u of %u calls are listed"), MAX_CALLS, calls->len);
  return table;
}

static gboolean
has_function (const FgTableRequest *request)
{
  return request->options.function != NULL;
}

const FgTableKind fg_calls_table = {
  .id = "calls",
  .title = N_ ("Calls"),
  .summary = N_ ("The longest calls of the function that --calls names"),
  .make = make_calls_table,
  .is_available = has_function,
  .beside = FG_BESIDE_CALL_HISTOGRAM,
};
