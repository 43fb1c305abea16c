#include "fg-hitch-text.h"

#include <glib/gi18n.h>

#include "fg-bottleneck.h"
#include "fg-cause-text.h"
#include "fg-episode-text.h"
#include "fg-format.h"
#include "fg-log-causes.h"
#include "fg-over-budget.h"
#include "fg-selection-text.h"

/* An answer under construction. Its first sentence is the headline. */
typedef struct
{
  const FgScope *scope;
  const FgStutters *stutters;
  GArray *hitches; /* FgHitch: those selected */
  char *headline;
  GString *detail;
  guint32 symbol;
} Draft;

/* Returns: (transfer full): such as "7 hitches, 212 ms lost", in the profile's own words. */
char *
fg_dup_hitch_count (const FgFrameSet *frames, gsize count, double excess_ns)
{
  g_autofree char *lost = fg_format_duration (excess_ns);

  return frames->words->dup_hitch_count ((gulong) count, lost);
}

/* @sentence: (transfer full) (nullable) */
static void
say (Draft *self, char *sentence)
{
  if (self->headline == NULL)
    self->headline = sentence;
  else if (sentence != NULL)
    {
      g_string_append_printf (self->detail, "%s%s", self->detail->len > 0 ? " " : "", sentence);
      g_free (sentence);
    }
}

static char *
dup_selected_count (const Draft *self)
{
  double excess_ns = 0;

  for (guint i = 0; i < self->hitches->len; i++)
    excess_ns += fg_add_known (g_array_index (self->hitches, FgHitch, i).excess_ns, 0);
  return fg_dup_hitch_count (self->scope->frames, self->hitches->len, excess_ns);
}

static void
say_count (Draft *self, const char *subject)
{
  g_autofree char *count = dup_selected_count (self);

  /* Translators: such as "Frames 1–9: 2 hitches, 50 ms lost." */
  say (self, g_strdup_printf (_ ("%s: %s."), subject, count));
}

static void
say_whether_seen (Draft *self)
{
  gulong counts[] = { [FG_SEEN_UNKNOWN] = 0, [FG_SEEN_YES] = 0, [FG_SEEN_NO] = 0 };
  gulong n_hitches = self->hitches->len;

  for (guint i = 0; i < n_hitches; i++)
    counts[g_array_index (self->hitches, FgHitch, i).seen]++;
  if (counts[FG_SEEN_UNKNOWN] == n_hitches)
    return;
  if (counts[FG_SEEN_YES] == n_hitches)
    say (self, g_strdup (_ ("The player saw this.")));
  else if (counts[FG_SEEN_NO] == n_hitches)
    say (self, g_strdup (_ ("This did not show on the screen.")));
  else
    say (self, g_strdup_printf (_ ("The player saw %lu of the %lu."), counts[FG_SEEN_YES], n_hitches));
}

static void
say_cause (Draft *self, const FgHitch *hitch)
{
  self->symbol = fg_cause_get_symbol (&hitch->cause, self->scope->profile);
  say (self, fg_dup_cause_headline (self->scope->profile, hitch));
}

static void
say_evidence (Draft *self, const FgHitch *hitch)
{
  const FgScope *scope = self->scope;

  say_whether_seen (self);
  say (self, fg_dup_cause_doubt (scope->profile, &scope->frames->frames[hitch->frame], hitch));
  say (self, fg_dup_cause_context (scope->profile, hitch));
}

static void
tell_of_hitch (Draft *self, const FgHitch *hitch)
{
  const FgFrameSet *frames = self->scope->frames;
  const FgEpisode *episode = &g_array_index (self->stutters->episodes, FgEpisode, hitch->episode);
  g_autofree char *frame = fg_selection_dup_description (self->scope->selection, frames);
  g_autofree char *lost = fg_format_duration (hitch->excess_ns);
  g_autofree char *typical = fg_format_duration (hitch->typical_ns);
  double load = hitch->cost_ns / fg_scope_get_budget_ns (self->scope, &frames->frames[hitch->frame]);

  say_cause (self, hitch);
  if (frames->words->cost_is_load)
    /* Translators: %s is such as "Interval 137" */
    say (self, g_strdup_printf (_ ("%s: the worst cycle took %.0f%% of the buffer."), frame, 100 * load));
  else
    /* Translators: such as "Frame 137 lost 68.8 ms, on top of the usual 16.7 ms." */
    say (self, g_strdup_printf (_ ("%s lost %s, on top of the usual %s."), frame, lost, typical));
  if (episode->kind != FG_EPISODE_SPIKE)
    {
      g_autofree char *title = fg_dup_episode_title (frames, episode);

      /* Translators: an episode is a group of hitches; %s is such as "2.1 s at half speed" */
      say (self, g_strdup_printf (_ ("Episode: %s."), title));
    }
  say_evidence (self, hitch);
}

/* Returns: (transfer none) (nullable): the episode that is selected, exactly and whole. */
static const FgEpisode *
find_selected_episode (const Draft *self)
{
  if (self->hitches->len == 0)
    return NULL;

  guint index = g_array_index (self->hitches, FgHitch, 0).episode;
  g_autoptr (FgSelection) whole = fg_episode_dup_selection (self->stutters, index, self->scope->frames);
  if (!fg_selection_equal (whole, self->scope->selection))
    return NULL;
  return &g_array_index (self->stutters->episodes, FgEpisode, index);
}

/* @episode: (nullable): the one that is selected */
static void
tell_of_hitches (Draft *self, const FgEpisode *episode)
{
  const FgScope *scope = self->scope;
  g_autoptr (GArray) causes = fg_hitches_group (scope->profile, self->hitches);
  const FgCauseGroup *largest = &g_array_index (causes, FgCauseGroup, 0);
  const FgHitch *example = &g_array_index (largest->hitches, FgHitch, largest->worst);
  g_autofree char *subject = episode != NULL ? fg_dup_episode_title (scope->frames, episode)
                                             : fg_selection_dup_description (scope->selection, scope->frames);

  if (episode == NULL && causes->len > 1)
    {
      g_autofree char *label = fg_dup_cause_label (scope->profile, &example->cause);

      self->symbol = fg_cause_get_symbol (&example->cause, scope->profile);
      say_count (self, subject);
      say_whether_seen (self);
      if (example->cause.kind != FG_CAUSE_UNKNOWN)
        say (self, g_strdup_printf (_ ("The costliest cause: %s."), label));
      say (self, g_strdup (_ ("Choose one to see why.")));
      return;
    }
  say_cause (self, example);
  say_count (self, subject);
  if (causes->len > 1)
    say (self, g_strdup_printf (_ ("That is the cause in %u of the %u."), largest->hitches->len,
                                self->hitches->len));
  if (example->n_others > 0 && self->hitches->len > 1)
    say (self, g_strdup (_ ("The shares are those of the worst one.")));
  say_evidence (self, example);
}

static void
say_top_costs (Draft *self)
{
  FgTopCost costs[FG_MAX_TOP_COSTS];
  guint n_costs = fg_find_top_costs (self->scope, costs);
  g_autoptr (GString) list = g_string_new (NULL);

  if (n_costs == 0)
    return;
  for (guint i = 0; i < n_costs; i++)
    {
      g_autofree char *name = fg_escape_controls (self->scope->profile->symbols[costs[i].symbol].name);
      g_autofree char *time = fg_format_duration (costs[i].per_frame_ns);
      g_autofree char *item = g_strdup_printf ("%s (%s)", name, time);

      fg_append_list_item (list, item);
    }
  self->symbol = costs[0].symbol;
  /* Translators: %s is a list of functions, each with its time */
  say (self, g_strdup_printf (_ ("Top costs per frame: %s."), list->str));
}

static void
say_bottleneck (Draft *self)
{
  FgBottleneck bottleneck = fg_find_bottleneck (self->scope);
  double percent = 100 * bottleneck.share;

  if (bottleneck.kind == FG_BOTTLENECK_CPU)
    say (self, g_strdup_printf (_ ("The game is CPU-bound in %.0f%% of frames."), percent));
  else if (bottleneck.kind == FG_BOTTLENECK_GPU)
    say (self, g_strdup_printf (_ ("The game is GPU-bound in %.0f%% of frames."), percent));
  else if (bottleneck.kind == FG_BOTTLENECK_CAPPED)
    say (self, g_strdup (_ ("Vsync or a frame limiter sets the rate.")));
  else if (bottleneck.kind == FG_BOTTLENECK_MIXED)
    say (self, g_strdup (_ ("What limits the rate changes from frame to frame.")));
}

static void
tell_of_budget (Draft *self, const FgFrameStats *stats)
{
  const FgScope *scope = self->scope;
  const FgFrame *first = &scope->frames->frames[scope->selection->parts[0].first_frame];
  g_autofree char *budget = fg_format_duration (fg_scope_get_budget_ns (scope, first));
  g_autofree char *median = fg_format_duration (stats->median_ns);
  /* Rounded down, so that 100% means every frame. */
  double percent = floor (100.0 * (double) stats->n_over_budget / (double) stats->n_frames);

  say (self, g_strdup_printf (_ ("%.0f%% of frames are over the budget of %s."), percent, budget));
  say_bottleneck (self);
  say (self, g_strdup_printf (_ ("The median is %s."), median));
  say_top_costs (self);
  if (self->hitches->len > 0)
    {
      g_autofree char *count = dup_selected_count (self);

      /* Translators: %s is such as "2 hitches, 50 ms lost" */
      say (self, g_strdup_printf (_ ("On top of that: %s."), count));
    }
}

static void
tell (Draft *self)
{
  const FgScope *scope = self->scope;
  FgFrameStats stats = fg_frame_stats_measure (scope);
  const FgEpisode *episode = find_selected_episode (self);
  gboolean are_all_hitches = stats.n_frames == self->hitches->len;

  if (are_all_hitches && stats.n_frames == 1 && scope->selection->kind == FG_SELECTION_FRAMES)
    tell_of_hitch (self, &g_array_index (self->hitches, FgHitch, 0));
  else if (episode == NULL && fg_is_mostly_over_budget (scope->frames, &stats, self->hitches->len))
    tell_of_budget (self, &stats);
  else if (self->hitches->len > 0)
    tell_of_hitches (self, episode);
  else
    {
      g_autofree char *range = fg_selection_dup_description (scope->selection, scope->frames);

      say (self, scope->frames->words->dup_no_hitches_in (range));
    }

  /* Of hitches alone, the answer already says whether they were seen. */
  g_autofree char *remark = are_all_hitches ? NULL : fg_dup_screen_remark (scope);
  if (remark != NULL)
    /* Translators: ends a sentence */
    say (self, g_strdup_printf (C_ ("sentence", "%s."), remark));
}

/* @scope must have frames. Returns: (transfer full) */
FgAnswer *
fg_answer_new (const FgScope *scope)
{
  g_autoptr (FgStutters) stutters = fg_stutters_find (scope);
  g_autoptr (GArray) hitches = fg_hitches_find (scope);
  Draft draft = { scope, stutters, hitches, .detail = g_string_new (NULL), .symbol = FG_NONE };
  FgAnswer *self = g_new (FgAnswer, 1);

  tell (&draft);
  *self = (FgAnswer){ draft.headline, g_string_free (draft.detail, FALSE), draft.symbol };
  return self;
}

/* Returns: (transfer full): the headline and the detail in one line. */
char *
fg_answer_dup_text (const FgAnswer *self)
{
  return g_strconcat (self->headline, self->detail[0] != '\0' ? " " : "", self->detail, NULL);
}

void
fg_answer_free (FgAnswer *self)
{
  g_free (self->headline);
  g_free (self->detail);
  g_free (self);
}
