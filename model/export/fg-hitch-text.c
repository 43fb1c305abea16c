#include "fg-hitch-text.h"

#include <glib/gi18n.h>

#include "fg-call-tree-match.h"
#include "fg-format.h"
#include "fg-hitches.h"
#include "fg-selection-text.h"
#include "fg-typical-frames.h"

#define CALLERS_NAMED 3
/* Another thread is worth a mention if one of its functions rose by this share of the excess. */
#define OTHER_THREAD_SHARE 0.25

/* Returns: (transfer full): such as "7 hitches, 212 ms lost", in the profile's own words. */
char *
fg_dup_hitch_count (const FgFrameSet *frames, gsize count, double excess_ns)
{
  g_autofree char *lost = fg_format_duration (excess_ns);

  return frames->words->dup_hitch_count ((gulong) count, lost);
}

static void
append_culprit (GString *out, const FgProfile *profile, const FgHitch *hitch)
{
  g_autofree char *rise = fg_format_duration (hitch->cause.rise_ns);
  g_autofree char *name = fg_escape_controls (fg_cause_get_name (&hitch->cause, profile));
  g_autoptr (GString) callers = g_string_new (NULL);
  guint32 node = profile->nodes[hitch->cause.call.node].parent;
  const FgTrack *track = fg_profile_find_track (profile, profile->frames->thread, FG_LAYER_DEFAULT);
  gboolean is_spike_list = track != NULL && track->is_partial;

  for (guint i = 0; i < CALLERS_NAMED && profile->nodes[node].symbol != FG_NONE;
       i++, node = profile->nodes[node].parent)
    {
      g_string_append (callers, i > 0 ? " ← " : "");
      fg_append_escaped (callers, profile->symbols[profile->nodes[node].symbol].name);
    }
  if (callers->len > 0)
    g_string_append_printf (
        out,
        is_spike_list
            /* Translators: a function, its time, and the file and mod that hold it */
            ? _ ("Its largest entry is %s, at %s, in %s.")
            /* Translators: a function, how much longer than usual it took, and its callers */
            : _ ("The cause is %s, up %s, in %s."),
        name, rise, callers->str);
  else
    g_string_append_printf (
        out,
        /* Translators: a function, then a length of time */
        is_spike_list ? _ ("Its largest entry is %s, at %s.") : _ ("The cause is %s, up %s."), name, rise);
}

static void
append_other_thread (GString *out, const FgScope *scope, const FgHitch *hitch)
{
  const FgCallTree *tree = fg_scope_get_tree (scope);
  const FgTypicalTree *typical = fg_scope_get_typical_tree (scope);
  g_autofree double *typical_ns =
      typical->tree != NULL ? fg_call_tree_match (tree, typical->tree, typical->scale, TRUE) : NULL;
  const FgCallTreeNode *largest_rise = NULL;
  double most_ns = OTHER_THREAD_SHARE * hitch->excess_ns;

  for (guint32 i = 0; typical_ns != NULL && i < tree->n_nodes; i++)
    if (scope->profile->tracks[tree->nodes[i].track].thread != scope->frames->thread
        && tree->nodes[i].figures.self_ns - typical_ns[i] > most_ns)
      {
        largest_rise = &tree->nodes[i];
        most_ns = largest_rise->figures.self_ns - typical_ns[i];
      }
  if (largest_rise == NULL)
    return;

  g_autofree char *thread = fg_escape_controls (scope->profile->tracks[largest_rise->track].name);
  g_autofree char *name = fg_escape_controls (scope->profile->symbols[largest_rise->symbol].name);
  g_autofree char *rise = fg_format_duration (most_ns);
  g_string_append_c (out, ' ');
  /* Translators: a thread, a function, a length of time */
  g_string_append_printf (out, _ ("Meanwhile on %s, %s was up %s."), thread, name, rise);
}

static char *
dup_explanation (const FgScope *scope, const FgHitch *hitch)
{
  static const char *const verdicts[] = {
    [FG_CAUSE_UNKNOWN] = N_ ("The profile does not show enough of what ran to say why."),
    [FG_CAUSE_WAITING] = N_ ("The thread was waiting for most of that, not working."),
    [FG_CAUSE_NOT_RECORDED] = N_ ("Most of that was not recorded, so no function is to blame."),
    [FG_CAUSE_SPREAD_OUT] = N_ ("The added work is spread out: no one function stands out."),
  };
  g_autofree char *frame = fg_selection_dup_description (scope->selection, scope->frames);
  g_autofree char *cost = fg_format_duration (hitch->cost_ns);
  g_autofree char *typical = fg_format_duration (hitch->typical_ns);
  GString *out = g_string_new (NULL);

  /* Translators: such as "Frame 137 cost 85.4 ms, against a usual 16.7 ms." */
  g_string_append_printf (out, _ ("%s cost %s, against a usual %s."), frame, cost, typical);
  g_string_append_c (out, ' ');
  if (hitch->cause.kind == FG_CAUSE_FUNCTION)
    append_culprit (out, scope->profile, hitch);
  else
    g_string_append (out, _ (verdicts[hitch->cause.kind]));
  append_other_thread (out, scope, hitch);
  return g_string_free (out, FALSE);
}

/* Returns: (transfer full): why the selected frame was slow, or how many hitches the selection has. */
char *
fg_dup_hitch_sentence (const FgScope *scope)
{
  g_autoptr (GArray) hitches = fg_hitches_find (scope);
  g_autofree char *range = fg_selection_dup_description (scope->selection, scope->frames);
  double excess_ns = 0;

  if (hitches->len == 1 && scope->selection->kind == FG_SELECTION_FRAMES
      && fg_selection_count_frames (scope->selection) == 1)
    {
      return dup_explanation (scope, &g_array_index (hitches, FgHitch, 0));
    }
  if (hitches->len == 0)
    return scope->frames->words->dup_no_hitches_in (range);
  for (guint i = 0; i < hitches->len; i++)
    excess_ns += g_array_index (hitches, FgHitch, i).excess_ns;

  g_autofree char *count = fg_dup_hitch_count (scope->frames, hitches->len, excess_ns);
  /* Translators: such as "Frames 1–9: 2 hitches, 50 ms lost." */
  return g_strdup_printf (_ ("%s: %s. Choose one to see why."), range, count);
}
