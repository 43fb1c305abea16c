/* The episodes that have a hitch in the selection, each one whole. */
#include <glib/gi18n.h>

#include "fg-hitches.h"
#include "fg-table-kind.h"

static void
add_episode (FgTable *table, const FgScope *scope, const FgStutters *stutters, guint index)
{
  const FgEpisode *episode = &g_array_index (stutters->episodes, FgEpisode, index);
  const FgCause *cause = &g_array_index (stutters->hitches, FgHitch, episode->example).cause;
  const FgFrame *frames = scope->frames->frames;
  FgRow *row = fg_table_add_row (table);

  row->id = episode->first_frame;
  row->symbol = fg_cause_get_symbol (cause, scope->profile);
  row->range = (FgRange){ frames[episode->first_frame].start_ns, frames[episode->last_frame].end_ns };
  fg_table_put_number (table, index + 1);
  fg_table_put_text (table, fg_episode_kind_to_string (episode->kind));
  fg_table_put_number (table, (double) episode->first_frame + 1);
  fg_table_put_number (table, (double) episode->last_frame + 1);
  fg_table_put_number (table, episode->n_hitches);
  fg_table_put_number (table, episode->excess_ns / 1e6);
  fg_table_put_text (table, fg_cause_get_name (cause, scope->profile));
  fg_table_put_number (table, episode->period_frames);
  fg_table_put_text (table, fg_cause_kind_to_string (cause->kind));
}

static FgTable *
make_episodes_table (const FgTableRequest *request)
{
  static const FgColumn columns[] = {
    { "episode", N_ ("Episode"), "", FG_COLUMN_ID, FG_COLUMN_OFF_SCREEN },
    { "kind", N_ ("Kind"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS | FG_COLUMN_SEARCHED },
    { "frame", N_ ("Frame"), "", FG_COLUMN_ID },
    { "last_frame", N_ ("Last Frame"), "", FG_COLUMN_ID },
    { "hitches", N_ ("Hitches"), "", FG_COLUMN_COUNT },
    { "excess_ms", N_ ("Lost"), "ms", FG_COLUMN_NUMBER },
    { "cause", N_ ("Cause"), "", FG_COLUMN_TEXT, FG_HOLDS_CAUSES | FG_COLUMN_SEARCHED, .rank = -1 },
    { "period_frames", N_ ("Period in Frames"), "", FG_COLUMN_MIXED },
    { "cause_kind", N_ ("Kind of Cause"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS | FG_COLUMN_OFF_SCREEN },
  };
  const FgScope *scope = request->scope;
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));
  g_autoptr (FgStutters) stutters = fg_stutters_find (scope);
  g_autofree guint8 *is_selected = g_new0 (guint8, stutters->episodes->len + 1);

  for (guint i = 0; i < stutters->hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (stutters->hitches, FgHitch, i);

      is_selected[hitch->episode] |= (guint8) fg_selection_has_frame (scope->selection, hitch->frame);
    }
  for (guint i = 0; i < stutters->episodes->len; i++)
    if (is_selected[i])
      add_episode (table, scope, stutters, i);
  if (scope->frames->n_frames == 0)
    fg_table_add_remark (table, _ ("The profile has no frames, so it can have no hitches"));
  return table;
}

const FgTableKind fg_episodes_table = {
  .id = "episodes",
  .title = N_ ("Episodes"),
  .summary = N_ ("Hitches that belong together: spikes, stretches and periodic ones"),
  .make = make_episodes_table,
  .lists_hitches = TRUE,
  .is_available = fg_request_has_frame_costs,
};
