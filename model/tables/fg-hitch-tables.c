/* The tables of hitches: one row each, and one for each cause. */
#include <glib/gi18n.h>

#include "fg-hitches.h"
#include "fg-log-causes.h"
#include "fg-table-kind.h"

#define CAUSE_COLUMN                                                                                         \
  {                                                                                                          \
    "cause", N_ ("Cause"), "", FG_COLUMN_TEXT, FG_HOLDS_CAUSES | FG_COLUMN_SEARCHED                          \
  }
/* It tells a function named "waiting" from a wait. On screen, a function's colour does that. */
#define CAUSE_KIND_COLUMN                                                                                    \
  {                                                                                                          \
    "cause_kind", N_ ("Kind of Cause"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS | FG_COLUMN_OFF_SCREEN         \
  }

static gboolean
has_log_evidence (const FgFrameSet *frames)
{
  return fg_frame_set_has_time (frames, FG_TIME_CPU_BUSY) || fg_frame_set_has_time (frames, FG_TIME_GPU_BUSY)
         || fg_frame_set_has_time (frames, FG_TIME_IN_PRESENT)
         || fg_frame_set_has_time (frames, FG_TIME_SHADER_COMPILATION);
}

static GArray *
find_and_explain (const FgScope *scope, FgTable *table)
{
  GArray *hitches = fg_hitches_find (scope);
  g_autofree char *screen = fg_dup_screen_remark (scope);

  if (scope->frames->n_frames == 0)
    fg_table_add_remark (table, _ ("The profile has no frames, so it can have no hitches"));
  else if (hitches->len > 0 && !has_log_evidence (scope->frames)
           && fg_profile_get_thread_states (scope->profile, scope->frames->thread) == NULL
           && fg_profile_find_track (scope->profile, scope->frames->thread, FG_LAYER_DEFAULT) == NULL)
    fg_table_add_remark (
        table, _ ("The profile does not say what ran on the frames’ thread, so it gives no causes"));
  if (screen != NULL)
    /* Translators: %s is a sentence, such as "3 of 4 hitches did not show on screen" */
    fg_table_add_remark (table, _ ("%s. To judge by the screen, use displayed time (--cost displayed)"),
                         screen);
  fg_table_remark_on_sampled_frames (table, scope);
  return hitches;
}

static void
add_row (FgTable *table, const FgScope *scope, const FgHitch *hitch)
{
  FgRow *row = fg_table_add_row (table);

  row->id = hitch->frame;
  row->symbol = fg_cause_get_symbol (&hitch->cause, scope->profile);
  row->range =
      (FgRange){ scope->frames->frames[hitch->frame].start_ns, scope->frames->frames[hitch->frame].end_ns };
}

static const char *
get_group (const FgHitch *hitch, const FgProfile *profile)
{
  return hitch->cause.kind == FG_CAUSE_FUNCTION
             ? profile->symbols[fg_cause_get_symbol (&hitch->cause, profile)].group
             : NULL;
}

/* Returns: (transfer none) (nullable) */
static const char *
get_thread_name (const FgCall *call, const FgProfile *profile)
{
  return call->track != FG_NONE ? profile->tracks[call->track].name : NULL;
}

/* Returns: (transfer none) (nullable) */
static const char *
get_function_name (const FgCall *call, const FgProfile *profile)
{
  guint32 symbol = call->node != FG_NONE ? profile->nodes[call->node].symbol : FG_NONE;

  return symbol != FG_NONE ? profile->symbols[symbol].name : NULL;
}

/* Returns: (transfer full) (nullable): such as "spawn (31%); layout (17%)". */
static char *
dup_other_causes (const FgHitch *hitch, const FgProfile *profile)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < hitch->n_others; i++)
    {
      g_string_append_printf (text, "%s%s", i > 0 ? "; " : "",
                              fg_cause_get_name (&hitch->others[i], profile));
      if (!isnan (hitch->others[i].share))
        g_string_append_printf (text, " (%d%%)", (int) round (100 * hitch->others[i].share));
    }
  return g_string_free (text, hitch->n_others == 0);
}

static void
put_stall (FgTable *table, const FgStall *stall, const FgProfile *profile)
{
  gboolean has_stalled = stall->state != FG_THREAD_UNKNOWN;
  const char *other =
      has_stalled && stall->other_thread != FG_NONE ? profile->threads[stall->other_thread].name : NULL;

  fg_table_put_number (table, has_stalled ? stall->rise_ns / 1e6 : (double) NAN);
  fg_table_put_text (table, stall->state == FG_THREAD_READY ? other : NULL);
  fg_table_put_text (table, stall->state == FG_THREAD_BLOCKED ? other : NULL);
}

static FgTable *
make_hitches_table (const FgTableRequest *request)
{
  const FgScope *scope = request->scope;
  static const FgColumn columns[] = {
    { "frame", N_ ("Frame"), "", FG_COLUMN_ID },
    { "cost_ms", N_ ("Cost"), "ms", FG_COLUMN_NUMBER },
    { "typical_ms", N_ ("Typical"), "ms", FG_COLUMN_NUMBER },
    /* Translators: the time that a hitch took beyond a typical frame */
    { "excess_ms", N_ ("Lost"), "ms", FG_COLUMN_NUMBER },
    CAUSE_COLUMN,
    /* Translators: how much longer than usual the cause took */
    { "cause_ms", N_ ("Its Rise"), "ms", FG_COLUMN_NUMBER },
    FG_GROUP_COLUMN,
    CAUSE_KIND_COLUMN,
    /* Translators: further causes of the same hitch */
    { "also", N_ ("Also"), "", FG_COLUMN_TEXT, FG_COLUMN_SEARCHED },
    { "cause_pct", N_ ("Its Share"), "%", FG_COLUMN_NUMBER },
    { "thread", N_ ("Thread"), "", FG_COLUMN_TEXT, FG_HOLDS_THREADS },
    /* Translators: the call that waited for the cause */
    { "via", N_ ("Waited In"), "", FG_COLUMN_TEXT },
    { "episode", N_ ("Episode"), "", FG_COLUMN_ID },
    /* Translators: whether the player saw the hitch */
    { "seen", N_ ("Seen"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS },
    { "off_cpu_ms", N_ ("Off the CPU"), "ms", FG_COLUMN_NUMBER },
    /* Translators: the thread that had the processor in place of the frame's thread */
    { "ran_instead", N_ ("Ran Instead"), "", FG_COLUMN_TEXT },
    { "woken_by", N_ ("Woken By"), "", FG_COLUMN_TEXT },
  };
  static const char *const seen_keywords[] = {
    [FG_SEEN_UNKNOWN] = NULL,
    [FG_SEEN_YES] = NC_ ("keyword", "yes"),
    [FG_SEEN_NO] = NC_ ("keyword", "no"),
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));
  g_autoptr (GArray) hitches = find_and_explain (scope, table);

  for (guint i = 0; i < hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (hitches, FgHitch, i);
      g_autofree char *others = dup_other_causes (hitch, scope->profile);

      add_row (table, scope, hitch);
      fg_table_put_number (table, (double) hitch->frame + 1);
      fg_table_put_number (table, hitch->cost_ns / 1e6);
      fg_table_put_number (table, hitch->typical_ns / 1e6);
      fg_table_put_number (table, hitch->excess_ns / 1e6);
      fg_table_put_text (table, fg_cause_get_name (&hitch->cause, scope->profile));
      fg_table_put_number (table, hitch->cause.rise_ns / 1e6);
      fg_table_put_text (table, get_group (hitch, scope->profile));
      fg_table_put_text (table, fg_cause_kind_to_string (hitch->cause.kind));
      fg_table_put_text (table, others);
      fg_table_put_number (table, 100 * hitch->cause.share);
      fg_table_put_text (table, get_thread_name (&hitch->cause.call, scope->profile));
      fg_table_put_text (table, get_function_name (&hitch->cause.via, scope->profile));
      fg_table_put_number (table, hitch->episode + 1);
      fg_table_put_text (table, seen_keywords[hitch->seen]);
      put_stall (table, &hitch->stall, scope->profile);
    }
  return table;
}

static FgTable *
make_causes_table (const FgTableRequest *request)
{
  const FgScope *scope = request->scope;
  static const FgColumn columns[] = {
    CAUSE_COLUMN,
    { "hitches", N_ ("Hitches"), "", FG_COLUMN_COUNT },
    { "excess_ms", N_ ("Lost"), "ms", FG_COLUMN_NUMBER },
    { "worst_frame", N_ ("Worst Frame"), "", FG_COLUMN_ID },
    FG_GROUP_COLUMN,
    CAUSE_KIND_COLUMN,
  };
  FgTable *table = fg_table_new (columns, G_N_ELEMENTS (columns));
  g_autoptr (GArray) hitches = find_and_explain (scope, table);
  g_autoptr (GArray) groups = fg_hitches_tally (scope->profile, hitches);

  for (guint i = 0; i < groups->len; i++)
    {
      const FgCauseTally *group = &g_array_index (groups, FgCauseTally, i);
      const FgHitch *worst = group->worst;

      add_row (table, scope, worst);
      fg_table_put_text (table, fg_cause_get_name (&worst->cause, scope->profile));
      fg_table_put_number (table, group->n_hitches);
      fg_table_put_number (table, group->excess_ns / 1e6);
      fg_table_put_number (table, (double) worst->frame + 1);
      fg_table_put_text (table, get_group (worst, scope->profile));
      fg_table_put_text (table, fg_cause_kind_to_string (worst->cause.kind));
    }
  return table;
}

const FgTableKind fg_hitches_table = {
  .id = "hitches",
  .title = N_ ("Hitches"),
  .summary = N_ ("Frames far slower than their neighbours, and why"),
  .make = make_hitches_table,
  .lists_hitches = TRUE,
  .is_available = fg_request_has_frame_costs,
};

const FgTableKind fg_causes_table = {
  .id = "causes",
  .title = N_ ("Causes"),
  .summary = N_ ("Hitches by cause, the most time lost first"),
  .make = make_causes_table,
  .lists_hitches = TRUE,
  .is_available = fg_request_has_frame_costs,
};
