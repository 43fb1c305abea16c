#include "fg-compare-answer.h"

#include <glib/gi18n.h>

#include "fg-cause-text.h"
#include "fg-compare.h"
#include "fg-format.h"

#define MOST_IN_HEADLINE 2
#define MOST_LISTED 3
/* Where nothing was tested, a change is worth naming from this share of all the work. */
#define NOTABLE_SHARE 0.01
/* Runs are of different programs if neither has this share of its time in functions of the other's. */
#define LEAST_COMMON_SHARE 0.1

typedef struct
{
  FgChanges changes;
  gboolean is_audio;
  gboolean is_in_doubt;   /* something large may have changed, but the runs cannot tell */
  gboolean left_out;      /* something changed that only the detail tells of */
  gboolean ends_untested; /* the last clause gives a change that has no verdict */
  FgVerdict told;         /* the causes with this verdict are named in the headline */
  GString *clauses;       /* the headline so far, with no full stop */
  GString *detail;
  GArray *mentions; /* FgMention */
  guint32 symbol;
} Draft;

/* @clause: (transfer full) */
static void
add_clause (Draft *self, char *clause)
{
  /* Translators: joins the clauses of a sentence, as in "The 8 hitches are gone; nothing else changed" */
  g_autofree char *joined = g_strdup_printf (C_ ("clauses", "%s; %s"), self->clauses->str, clause);

  g_string_assign (self->clauses, self->clauses->len > 0 ? joined : clause);
  g_free (clause);
}

/* @sentence: (transfer full) */
static void
add_detail (Draft *self, char *sentence)
{
  g_string_append_printf (self->detail, "%s%s", self->detail->len > 0 ? " " : "", sentence);
  g_free (sentence);
}

static char *
end_sentence (const char *clauses)
{
  return g_strdup_printf (C_ ("sentence", "%s."), clauses);
}

/* Makes a link of @label if the new run has the function. Returns: (transfer full): @label. */
static char *
mention (Draft *self, char *label, guint32 new_symbol)
{
  if (new_symbol == FG_NONE)
    return label;
  g_array_append_vals (self->mentions, &(FgMention){ g_strdup (label), new_symbol }, 1);
  if (self->symbol == FG_NONE)
    self->symbol = new_symbol;
  return label;
}

static void
clear_mention (gpointer data)
{
  g_free (((FgMention *) data)->text);
}

/* Returns: (transfer full): the causes with @verdict, the largest first; empty if there are none. For
 * FG_VERDICT_SAME, those that both sides have. */
static char *
list_causes (Draft *self, FgVerdict verdict)
{
  const GArray *causes = self->changes.causes.changes;
  gboolean is_better = verdict == FG_VERDICT_GONE || verdict == FG_VERDICT_FASTER;
  GString *list = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < causes->len; i++)
    {
      const FgCauseChange *cause =
          &g_array_index (causes, FgCauseChange, is_better ? causes->len - 1 - i : i);

      if (cause->change.verdict != verdict || cause->cause.kind != FG_CAUSE_FUNCTION
          || (verdict == FG_VERDICT_SAME
              && (MIN (cause->base_hitches, cause->new_hitches) == 0
                  || cause->change.reason == FG_REASON_BUSY_MACHINE))
          || ++count > MOST_LISTED)
        continue;

      g_autofree char *label = mention (
          self, fg_dup_function_label (cause->profile, fg_cause_get_symbol (&cause->cause, cause->profile)),
          cause->new_symbol);
      fg_append_list_item (list, label);
    }

  g_autofree char *names = g_string_free (list, FALSE);
  if (count <= MOST_LISTED)
    return g_steal_pointer (&names);
  /* Translators: %s lists causes of hitches */
  return g_strdup_printf (ngettext ("%s and %u more cause", "%s and %u more causes", count - MOST_LISTED),
                          names, count - MOST_LISTED);
}

static char *
dup_all_gone (const Draft *self, guint count)
{
  if (count == 1)
    return g_strdup (self->is_audio ? _ ("The dropout is gone") : _ ("The hitch is gone"));
  return g_strdup_printf (self->is_audio
                              ? ngettext ("The %u dropout is gone", "The %u dropouts are gone", count)
                              : ngettext ("The %u hitch is gone", "The %u hitches are gone", count),
                          count);
}

static char *
dup_all_new (const Draft *self, guint count)
{
  return g_strdup_printf (self->is_audio
                              ? ngettext ("There is %u new dropout", "There are %u new dropouts", count)
                              : ngettext ("There is %u new hitch", "There are %u new hitches", count),
                          count);
}

/* Counts say most where the sides are about as long. Otherwise only rates can be compared. */
static char *
dup_hitch_counts (const Draft *self)
{
  const FgCauseChanges *causes = &self->changes.causes;
  double length_ratio =
      fg_ratio (causes->base_hitches * causes->rate.next, causes->new_hitches * causes->rate.base);

  if (fabs (log (length_ratio)) > FG_COMPARE_EXCLUDED_CHANGE)
    return g_strdup_printf (self->is_audio ? _ ("Dropouts went from %.1f to %.1f a minute")
                                           : _ ("Hitches went from %.1f to %.1f a minute"),
                            causes->rate.base, causes->rate.next);
  return g_strdup_printf (self->is_audio ? _ ("Dropouts went from %u to %u")
                                         : _ ("Hitches went from %u to %u"),
                          causes->base_hitches, causes->new_hitches);
}

/* Returns: (transfer full) (nullable): a clause that can begin a sentence, if hitches were shown to differ.
 */
static char *
dup_hitch_clause (Draft *self)
{
  const FgCauseChanges *causes = &self->changes.causes;
  gboolean rate_differs = fg_difference_get_direction (&causes->rate) != 0;
  gboolean loss_differs = fg_difference_get_direction (&causes->lost) != 0;
  g_autofree char *added = list_causes (self, FG_VERDICT_NEW);

  if ((rate_differs || loss_differs) && causes->new_hitches == 0)
    return dup_all_gone (self, causes->base_hitches);
  if ((rate_differs || loss_differs) && causes->base_hitches == 0)
    return dup_all_new (self, causes->new_hitches);
  if (rate_differs)
    return dup_hitch_counts (self);
  if (added[0] != '\0')
    {
      self->told = FG_VERDICT_NEW;
      return g_strdup_printf (
          self->is_audio ? _ ("New dropouts come from %s") : _ ("New hitches come from %s"), added);
    }
  if (loss_differs && !self->is_audio)
    return g_strdup_printf (_ ("Time lost to hitches went from %.0f to %.0f ms a minute"), causes->lost.base,
                            causes->lost.next);

  g_autofree char *removed = list_causes (self, FG_VERDICT_GONE);
  g_autofree char *worse = list_causes (self, FG_VERDICT_SLOWER);
  if (worse[0] != '\0')
    {
      self->told = FG_VERDICT_SLOWER;
      return g_strdup_printf (
          self->is_audio ? _ ("The dropouts from %s are worse") : _ ("The hitches from %s are worse"), worse);
    }
  if (removed[0] != '\0')
    {
      self->told = FG_VERDICT_GONE;
      return g_strdup_printf (
          self->is_audio ? _ ("The dropouts from %s are gone") : _ ("The hitches from %s are gone"), removed);
    }
  return NULL;
}

static void
detail_causes (Draft *self)
{
  g_autofree char *added = list_causes (self, FG_VERDICT_NEW);
  g_autofree char *worse = list_causes (self, FG_VERDICT_SLOWER);
  g_autofree char *removed = list_causes (self, FG_VERDICT_GONE);
  g_autofree char *better = list_causes (self, FG_VERDICT_FASTER);
  g_autofree char *kept = list_causes (self, FG_VERDICT_SAME);

  /* Translators: in these five, %s lists causes of hitches */
  if (added[0] != '\0' && self->told != FG_VERDICT_NEW)
    add_detail (self, g_strdup_printf (_ ("New causes: %s."), added));
  if (worse[0] != '\0' && self->told != FG_VERDICT_SLOWER)
    add_detail (self, g_strdup_printf (_ ("Worse causes: %s."), worse));
  if (removed[0] != '\0' && self->told != FG_VERDICT_GONE)
    add_detail (self, g_strdup_printf (_ ("Causes gone: %s."), removed));
  if (better[0] != '\0')
    add_detail (self, g_strdup_printf (_ ("Milder causes: %s."), better));
  if (kept[0] != '\0')
    add_detail (self, g_strdup_printf (_ ("Causes still there: %s."), kept));
  self->left_out |= better[0] != '\0' && fg_difference_get_direction (&self->changes.causes.lost) >= 0;
}

/* For hitches that differ without a verdict. */
static void
detail_unproven_hitches (Draft *self)
{
  const FgCauseChanges *causes = &self->changes.causes;

  if (causes->base_hitches == causes->new_hitches || causes->rate.reason == FG_REASON_NO_CHANGE)
    return;

  g_autofree char *counts = dup_hitch_counts (self);
  if (causes->rate.reason == FG_REASON_NOT_TESTED)
    add_detail (self, end_sentence (counts));
  else
    /* Translators: %s is such as "Hitches went from 3 to 1" */
    add_detail (self, g_strdup_printf (_ ("%s, which may be chance."), counts));
  self->is_in_doubt = TRUE;
}

static char *
dup_row_label (Draft *self, const FgFunctionChange *row)
{
  if (self->changes.functions.grouping == FG_BY_FUNCTION)
    return mention (self, fg_dup_function_label (row->profile, row->member), row->new_symbol);

  FgSymbol mod = row->profile->symbols[row->member];
  return fg_dup_short_name (mod.family != NULL && mod.group != NULL ? fg_symbol_get_mod_name (&mod)
                                                                    : row->symbol.name);
}

/* @percent: of its time. Returns: (transfer full): a clause that begins with the row's name. */
static char *
dup_row_clause (Draft *self, const FgFunctionChange *row, double percent)
{
  g_autofree char *name = dup_row_label (self, row);

  /* Translators: in these, %s is a function, a mod or a plugin */
  if (row->is_new || !isfinite (percent))
    return g_strdup_printf (_ ("%s is new"), name);
  if (row->is_gone)
    return g_strdup_printf (_ ("%s is gone"), name);
  if (self->is_audio)
    return g_strdup_printf (percent > 0 ? _ ("%s has %.0f%% more load") : _ ("%s has %.0f%% less load"), name,
                            fabs (percent));
  if (row->change.verdict == FG_VERDICT_NONE)
    return g_strdup_printf (percent > 0 ? _ ("%s took %.0f%% more time") : _ ("%s took %.0f%% less time"),
                            name, fabs (percent));
  return g_strdup_printf (percent > 0 ? _ ("%s is %.0f%% slower") : _ ("%s is %.0f%% faster"), name,
                          fabs (percent));
}

static double
get_size (const FgFunctionChange *row)
{
  return fg_add_known (fabs (row->change.next - row->change.base), 0);
}

static gint
compare_largest_first (gconstpointer a, gconstpointer b)
{
  return FG_COMPARE (get_size (*(const FgFunctionChange *const *) b),
                     get_size (*(const FgFunctionChange *const *) a));
}

/* Returns: whether the row's change is that of its hitches, which the sentence has told of. */
static gboolean
is_changed_cause (const Draft *self, const FgFunctionChange *row)
{
  const GArray *causes = self->changes.causes.changes;

  for (guint i = 0; !self->is_audio && i < causes->len; i++)
    {
      const FgCauseChange *cause = &g_array_index (causes, FgCauseChange, i);

      if (fg_difference_get_direction (&cause->change) != 0
          && g_strcmp0 (fg_cause_get_name (&cause->cause, cause->profile), row->symbol.name) == 0)
        return TRUE;
    }
  return FALSE;
}

/* Returns: (transfer container) (element-type FgFunctionChange): the rows to tell of, the largest first. */
static GPtrArray *
choose_rows (Draft *self)
{
  const FgFunctionChanges *functions = &self->changes.functions;
  GPtrArray *chosen = g_ptr_array_new ();

  for (guint i = 0; i < functions->changes->len; i++)
    {
      FgFunctionChange *row = &g_array_index (functions->changes, FgFunctionChange, i);
      gboolean is_notable = get_size (row) > fmax (NOTABLE_SHARE * functions->work.base,
                                                   FG_COMPARE_SMALL_CHANGE * row->change.base);

      if (is_changed_cause (self, row)
          && !(fabs (row->typical_pct) > 100 * FG_COMPARE_EXCLUDED_CHANGE && !row->is_new && !row->is_gone))
        continue;
      if (functions->test == FG_TEST_NONE ? is_notable && row->change.reason != FG_REASON_WAIT
                                          : fg_difference_get_direction (&row->change) != 0)
        g_ptr_array_add (chosen, row);
      self->is_in_doubt |= row->may_hide_much && fg_difference_get_direction (&row->change) == 0;
    }
  g_ptr_array_sort (chosen, compare_largest_first);
  return chosen;
}

static void
tell_of_rows (Draft *self)
{
  g_autoptr (GPtrArray) rows = choose_rows (self);

  for (guint i = 0; i < MIN (rows->len, MOST_IN_HEADLINE); i++)
    {
      const FgFunctionChange *row = g_ptr_array_index (rows, i);
      const FgDifference *change = &row->change;
      double percent = change->verdict != FG_VERDICT_NONE
                           ? change->shown_pct
                           : fg_ratio (100 * (change->next - change->base), change->base);

      add_clause (self, dup_row_clause (self, row, percent));
      self->ends_untested = change->verdict == FG_VERDICT_NONE && !row->is_new && !row->is_gone;
    }
  if (rows->len <= MOST_IN_HEADLINE)
    return;

  guint n_more = rows->len - MOST_IN_HEADLINE;
  add_clause (self, g_strdup_printf (self->changes.functions.test == FG_TEST_NONE
                                         ? ngettext ("%u more differs", "%u more differ", n_more)
                                         : ngettext ("%u more changed", "%u more changed", n_more),
                                     n_more));
  self->left_out = TRUE;
}

/* Returns: (transfer full) (nullable): a clause on a time that has a verdict. */
static char *
dup_time_clause (const Draft *self, const char *key)
{
  const FgDifference *change = fg_stat_changes_find (&self->changes.stats, key);

  if (change == NULL || fg_difference_get_direction (change) == 0)
    return NULL;

  g_autofree char *before = fg_format_duration (change->base * 1e6);
  g_autofree char *after = fg_format_duration (change->next * 1e6);
  if (g_str_equal (key, "busy_ms"))
    return g_strdup_printf (_ ("Busy time went from %s to %s a frame"), before, after);
  return g_strdup_printf (self->is_audio ? _ ("The mean worst cycle went from %s to %s")
                                         : _ ("The mean frame went from %s to %s"),
                          before, after);
}

/* One run a side cannot tell a change in everything from a machine that ran at another speed. */
static char *
dup_work_clause (const FgFunctionChanges *functions)
{
  double percent = functions->work.shown_pct;

  if (functions->test == FG_TEST_RUNS)
    return g_strdup_printf (percent > 0 ? _ ("All the work together is %.0f%% slower")
                                        : _ ("All the work together is %.0f%% faster"),
                            fabs (percent));
  return g_strdup_printf (percent > 0 ? _ ("All the work took %.0f%% more time, which may be the machine")
                                      : _ ("All the work took %.0f%% less time, which may be the machine"),
                          fabs (percent));
}

/* Returns: whether the hitches or a row changed in the same direction as @whole. */
static gboolean
is_explained (const Draft *self, const FgDifference *whole)
{
  int direction = fg_difference_get_direction (whole);

  return fg_difference_get_direction (&self->changes.causes.lost) == direction
         || fg_function_changes_show (&self->changes.functions, direction);
}

/* The whole leads the sentence only if no part of it does. */
static void
tell_of_whole (Draft *self)
{
  const FgFunctionChanges *functions = &self->changes.functions;
  const char *const keys[] = { "mean_ms", "busy_ms" };

  if (self->clauses->len == 0 && fg_difference_get_direction (&functions->work) != 0
      && isfinite (functions->work.shown_pct))
    add_clause (self, dup_work_clause (functions));
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *clause = dup_time_clause (self, keys[i]);

      if (clause != NULL && self->clauses->len == 0)
        add_clause (self, g_steal_pointer (&clause));
      else if (clause != NULL)
        {
          add_detail (self, end_sentence (clause));
          self->left_out |= !is_explained (self, fg_stat_changes_find (&self->changes.stats, keys[i]));
        }
    }
}

/* @obstacle: (nullable) */
static void
close_sentence (Draft *self, const char *obstacle)
{
  gboolean is_empty = self->clauses->len == 0;

  if (obstacle != NULL)
    {
      if (is_empty)
        add_clause (self, g_strdup (_ ("These runs cannot tell whether anything changed")));
      else if (self->ends_untested)
        add_clause (self, g_strdup (_ ("that may be chance")));
      add_detail (self, end_sentence (obstacle));
    }
  else if (is_empty)
    add_clause (self,
                g_strdup (self->is_in_doubt || self->left_out ? _ ("No change stands out from the noise")
                                                              : _ ("Nothing changed")));
  else if (!self->left_out)
    add_clause (self, g_strdup (self->is_in_doubt ? _ ("nothing else stands out from the noise")
                                                  : _ ("nothing else changed")));
}

static void
tell_of_functions (Draft *self)
{
  const FgFunctionChanges *functions = &self->changes.functions;
  char *hitches = dup_hitch_clause (self);

  if (hitches != NULL)
    add_clause (self, hitches);
  else
    detail_unproven_hitches (self);
  /* The figures of a starved sampler are not even worth quoting. */
  if (!functions->is_disturbed || functions->test != FG_TEST_NONE)
    tell_of_rows (self);
  detail_causes (self);
  tell_of_whole (self);
  if (functions->is_disturbed && functions->test != FG_TEST_NONE)
    {
      add_detail (self, g_strdup (_ ("The machine was busy, so only large changes can be seen.")));
      self->is_in_doubt = TRUE;
    }
  else if (functions->test == FG_TEST_BATCHES
           && fabs (functions->common_change) >= FG_COMPARE_NOTABLE_COMMON_CHANGE)
    {
      add_detail (self, g_strdup_printf (
                            _ ("Most functions changed by about %+.0f%%, which may be the machine’s speed."),
                            100 * functions->common_change));
      self->is_in_doubt = TRUE;
    }
  close_sentence (self, functions->obstacle);
}

static char *
dup_rate_clause (const FgDifference *rate)
{
  double percent = fabs (100 * (rate->next - rate->base) / rate->base);
  gboolean rose = rate->next > rate->base;

  if (fg_difference_get_direction (rate) != 0 || rate->reason == FG_REASON_SMALL)
    return g_strdup_printf (rose ? _ ("Average FPS rose %.1f%%, from %.1f to %.1f")
                                 : _ ("Average FPS fell %.1f%%, from %.1f to %.1f"),
                            percent, rate->base, rate->next);
  if (rate->reason == FG_REASON_NO_CHANGE)
    return g_strdup_printf (_ ("Average FPS did not change (%.1f to %.1f)"), rate->base, rate->next);
  if (rate->reason == FG_REASON_NOT_TESTED)
    return g_strdup_printf (_ ("Average FPS went from %.1f to %.1f"), rate->base, rate->next);
  return g_strdup_printf (_ ("Average FPS went from %.1f to %.1f, which may be chance"), rate->base,
                          rate->next);
}

static void
tell_of_lows (Draft *self, const FgDifference *lows)
{
  if (fg_difference_get_direction (lows) != 0)
    add_clause (self, g_strdup_printf (lows->next > lows->base ? _ ("the 1%% lows rose from %.1f to %.1f")
                                                               : _ ("the 1%% lows fell from %.1f to %.1f"),
                                       lows->base, lows->next));
  else if (lows->reason == FG_REASON_NEEDS_RUNS)
    add_detail (
        self,
        g_strdup_printf (
            _ ("The 1%% lows went from %.1f to %.1f FPS; it takes two runs on each side to judge that."),
            lows->base, lows->next));
  else if (lows->reason == FG_REASON_NOISY)
    add_detail (self, g_strdup_printf (_ ("The 1%% lows went from %.1f to %.1f FPS, which may be chance."),
                                       lows->base, lows->next));
  else if (lows->base != lows->next)
    add_detail (self,
                g_strdup_printf (_ ("The 1%% lows went from %.1f to %.1f FPS."), lows->base, lows->next));
}

/* For logs, which have frames and no functions. */
static void
tell_of_frames (Draft *self)
{
  const FgStatChanges *stats = &self->changes.stats;
  const FgDifference *rate = fg_stat_changes_find (stats, "avg_fps");
  const FgDifference *lows = fg_stat_changes_find (stats, "p1_fps");
  g_autofree char *hitches = dup_hitch_clause (self);

  if (rate == NULL || lows == NULL || isnan (rate->next - rate->base))
    {
      const FgDifference *mean = fg_stat_changes_find (stats, "mean_ms");

      self->is_in_doubt = mean == NULL || mean->reason != FG_REASON_NO_CHANGE;
      if (hitches != NULL)
        add_clause (self, g_steal_pointer (&hitches));
      tell_of_whole (self);
      close_sentence (self, stats->obstacle);
      return;
    }
  add_clause (self, dup_rate_clause (rate));
  if (rate->reason == FG_REASON_SMALL)
    /* xgettext:no-c-format */
    add_detail (self, g_strdup (_ ("The change is real, but under 2%.")));
  tell_of_lows (self, lows);
  if (hitches != NULL)
    add_detail (self, end_sentence (hitches));
  else
    detail_unproven_hitches (self);
  if (stats->obstacle != NULL)
    add_detail (self, end_sentence (stats->obstacle));
}

static gboolean
share_functions (const FgFunctionChanges *functions)
{
  double base = 0;
  double next = 0;
  double common_base = 0;
  double common_next = 0;

  for (guint i = 0; i < functions->changes->len; i++)
    {
      const FgFunctionChange *row = &g_array_index (functions->changes, FgFunctionChange, i);

      base += row->change.base;
      next += row->change.next;
      common_base += row->is_gone ? 0 : row->change.base;
      common_next += row->is_new ? 0 : row->change.next;
    }
  return !(common_base < LEAST_COMMON_SHARE * base && common_next < LEAST_COMMON_SHARE * next);
}

static void
tell_of_changes (Draft *self, const FgComparison *sides)
{
  g_auto (FgComparePlan) plan = fg_compare_plan_make (sides);

  if (plan.obstacle != NULL)
    {
      add_clause (self, g_strdup (_ ("These runs cannot be compared")));
      add_detail (self, end_sentence (plan.obstacle));
    }
  else if (!fg_compare_has_stacks (sides))
    tell_of_frames (self);
  else if (share_functions (&self->changes.functions))
    tell_of_functions (self);
  else
    {
      add_clause (self, g_strdup (_ ("These runs have almost no functions in common")));
      add_detail (self, g_strdup (_ ("They may be of different programs, or the functions were renamed.")));
    }
}

static gboolean
has_mods (const FgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    if (profile->symbols[i].family != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
has_same_runs (const FgComparison *sides)
{
  for (guint i = 0; i < sides->base->len && i < sides->next->len; i++)
    if (!fg_scope_is_same_run (g_ptr_array_index (sides->base, i), g_ptr_array_index (sides->next, i)))
      return FALSE;
  return sides->base->len == sides->next->len;
}

/* The symbols of the answer and of its mentions are those of the first new run. Returns: (transfer full) */
FgAnswer *
fg_answer_new_for_comparison (const FgComparison *sides)
{
  const FgScope *newest = g_ptr_array_index (sides->next, 0);
  Draft draft = { .is_audio = newest->frames->words->cost_is_load,
                  .clauses = g_string_new (NULL),
                  .detail = g_string_new (NULL),
                  .mentions = g_array_new (FALSE, FALSE, sizeof (FgMention)),
                  .symbol = FG_NONE };
  FgAnswer *self = g_new0 (FgAnswer, 1);

  g_array_set_clear_func (draft.mentions, clear_mention);
  if (has_same_runs (sides))
    {
      add_clause (&draft, g_strdup (_ ("Nothing changed")));
      add_detail (&draft, g_strdup (_ ("Both sides are the same recording.")));
    }
  else
    {
      draft.changes = fg_changes_find (sides, has_mods (newest->profile) ? FG_BY_GROUP : FG_BY_FUNCTION);
      tell_of_changes (&draft, sides);
    }
  self->headline = end_sentence (draft.clauses->str);
  self->detail = g_string_free (draft.detail, FALSE);
  self->symbol = draft.symbol;
  self->mentions = draft.mentions;
  g_string_free (draft.clauses, TRUE);
  fg_changes_clear (&draft.changes);
  return self;
}
