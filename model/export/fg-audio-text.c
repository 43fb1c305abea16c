/* The answer where a frame's cost is the worst audio cycle of an interval. */
#include <glib/gi18n.h>

#include "fg-answer-draft.h"
#include "fg-cause-text.h"
#include "fg-episode-frames.h"
#include "fg-format.h"
#include "fg-hitch-text.h"
#include "fg-top-costs.h"

static double
get_load (const FgScope *scope, gsize index)
{
  const FgFrame *frame = &scope->frames->frames[index];

  if (frame->cost_ns == FG_NO_TIME)
    return NAN;
  return fg_ratio ((double) frame->cost_ns, fg_scope_get_budget_ns (scope, frame));
}

static gsize
find_peak (const FgScope *scope)
{
  gsize peak = scope->selection->parts[0].first_frame;
  double most = -1;

  FG_FOR_EACH_FRAME (scope->selection, i)
    if (get_load (scope, i) > most)
      {
        most = get_load (scope, i);
        peak = i;
      }
  return peak;
}

/* A section with no name has a stand-in, such as "(no state)". */
static gboolean
has_name (const FgSection *section)
{
  return section->name[0] != '\0' && !g_str_has_prefix (section->name, "(no ");
}

/* Returns: (transfer full): such as "in Intro, Verse, at 2:11". */
static char *
dup_whereabouts (const FgScope *scope, gsize frame)
{
  const FgProfile *profile = scope->profile;
  gint64 time_ns = scope->frames->frames[frame].start_ns;
  g_autofree char *time = fg_format_clock (time_ns);
  g_autoptr (GString) names = g_string_new (NULL);

  for (const FgSection *section = profile->sections; section < profile->sections + profile->n_sections;
       section++)
    if (section->range.start_ns <= time_ns && time_ns < section->range.end_ns && has_name (section))
      {
        g_autofree char *name = fg_dup_short_name (section->name);

        fg_append_list_item (names, name);
      }
  if (names->len == 0)
    /* Translators: when a dropout or a peak was, in minutes and seconds */
    return g_strdup_printf (_ ("at %s"), time);
  /* Translators: a song and its state; minutes and seconds */
  return g_strdup_printf (_ ("in %s, at %s"), names->str, time);
}

static gboolean
are_in_one_section (const FgScope *scope, const GArray *hitches)
{
  const FgProfile *profile = scope->profile;
  gint64 first_ns = scope->frames->frames[g_array_index (hitches, FgHitch, 0).frame].start_ns;
  gint64 last_ns = scope->frames->frames[g_array_index (hitches, FgHitch, hitches->len - 1).frame].start_ns;

  for (guint32 i = 0; i < profile->n_sections; i++)
    if (first_ns < profile->sections[i].range.start_ns && profile->sections[i].range.start_ns <= last_ns)
      return FALSE;
  return TRUE;
}

static gboolean
is_among (gsize frame, gconstpointer hitches)
{
  return fg_hitches_find_frame (hitches, frame) != NULL;
}

/* Returns: the largest share of a buffer that @symbol took in the intervals of @hitches, or NAN. */
static double
measure_peak_load (const FgScope *scope, const GArray *hitches, guint32 symbol)
{
  FgSelection *selection =
      fg_selection_new_where (scope->frames, 0, scope->frames->n_frames, is_among, hitches);
  g_autoptr (FgScope) dropouts = fg_scope_with_selection (scope, selection);
  const FgCallTree *tree = fg_scope_get_tree (dropouts);
  double peak = NAN;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].symbol == symbol)
      peak = fmax (peak, fg_call_tree_get_figures (tree, &tree->nodes[i]).max_load);
  return peak;
}

/* Returns: (transfer full): such as "8 dropouts in Intro, at 2:11". */
static char *
dup_dropouts (const FgScope *scope, const GArray *hitches, gsize worst_frame)
{
  g_autofree char *count = fg_dup_hitch_count (scope->frames, hitches->len, 0);
  gboolean are_together = are_in_one_section (scope, hitches);
  g_autofree char *where =
      dup_whereabouts (scope, are_together ? g_array_index (hitches, FgHitch, 0).frame : worst_frame);

  if (are_together)
    /* Translators: such as "8 dropouts" and "in Intro, at 2:11" */
    return g_strdup_printf (C_ ("dropouts", "%s %s"), count, where);
  /* Translators: such as "8 dropouts" and "in Intro, at 2:11" */
  return g_strdup_printf (_ ("%s, the worst %s"), count, where);
}

static void
tell_of_dropouts (FgAnswerDraft *self, gsize peak)
{
  const FgScope *scope = self->scope;
  const FgHitch *worst = fg_hitches_find_frame (self->hitches, peak);
  g_autofree char *dropouts = dup_dropouts (scope, self->hitches, peak);
  g_autofree char *buffer = fg_format_duration (fg_scope_get_budget_ns (scope, &scope->frames->frames[peak]));
  guint n_alike = 0;

  self->symbol = worst != NULL ? fg_cause_get_symbol (&worst->cause, scope->profile) : FG_NONE;
  for (guint i = 0; i < self->hitches->len; i++)
    n_alike += fg_cause_get_symbol (&g_array_index (self->hitches, FgHitch, i).cause, scope->profile)
               == self->symbol;

  double load = measure_peak_load (scope, self->hitches, self->symbol);
  if (isnan (load))
    /* Translators: %s is such as "8 dropouts in Intro, at 2:11" */
    fg_draft_say (self, g_strdup_printf (_ ("%s: no one plugin stands out."), dropouts));
  else
    /* Translators: such as "8 dropouts in Intro, at 2:11", and a plugin */
    fg_draft_say (self, g_strdup_printf (_ ("%s: %s took %.0f%% of the buffer."), dropouts,
                                         fg_draft_mention (self, self->symbol), 100 * load));
  if (!isnan (load) && n_alike < self->hitches->len)
    fg_draft_say (self,
                  g_strdup_printf (_ ("That is the cause in %u of the %u."), n_alike, self->hitches->len));
  /* Translators: %s is a length of time */
  fg_draft_say (self, g_strdup_printf (_ ("The whole rig peaked at %.0f%% of a %s buffer."),
                                       100 * get_load (scope, peak), buffer));
}

void
fg_draft_tell_of_audio (FgAnswerDraft *self)
{
  const FgScope *scope = self->scope;
  gsize peak = find_peak (scope);
  FgTopCost costs[FG_MAX_TOP_COSTS];

  if (self->hitches->len > 0)
    {
      tell_of_dropouts (self, peak);
      return;
    }

  g_autofree char *where = dup_whereabouts (scope, peak);
  /* Translators: %s is such as "in Intro, at 2:11" */
  fg_draft_say (self, g_strdup_printf (_ ("No dropouts. The load peaks at %.0f%% %s."),
                                       100 * get_load (scope, peak), where));
  if (fg_find_top_costs (scope, costs) == 0)
    return;
  self->symbol = costs[0].symbol;
  fg_draft_say (self,
                g_strdup_printf (_ ("The heaviest plugin is %s."), fg_draft_mention (self, self->symbol)));
}
