#include "fg-episodes.h"

#include <glib/gi18n.h>

#include "fg-order-stats.h"
#include "fg-pair-map.h"
#include "fg-stretches.h"

/* Start-up begins within the first few frames. */
#define START_UP_FRAMES 3
#define FEWEST_PERIODIC 4
/* A timer's period is not a whole number of frames, so the gaps of a long period may differ by this share. */
#define PERIOD_TOLERANCE 0.1
#define FEWEST_CREEPING 24
/* The share of a stretch's gaps that must be alike for it to be periodic. */
#define STEADY_SHARE 0.7

typedef struct
{
  const FgProfile *profile;
  FgHitch *hitches;
  GArray *episodes; /* FgEpisode, in any order */
} Grouping;

static guint32
number_cause (FgPairMap *numbers, const FgProfile *profile, const FgHitch *hitch)
{
  return fg_pair_map_number (numbers, hitch->cause.kind, fg_cause_get_symbol (&hitch->cause, profile));
}

/* @members: indexes into the hitches, in order */
static void
add_episode (Grouping *self, FgEpisodeKind kind, const guint *members, guint count, double period_frames)
{
  FgEpisode episode = { kind,  self->hitches[members[0]].frame, self->hitches[members[count - 1]].frame,
                        count, .period_frames = period_frames,  .example = members[0] };
  g_auto (FgPairMap) causes = { 0 };
  g_autofree double *lost_ns = g_new0 (double, count);
  double most_ns = -INFINITY;

  for (guint i = 0; i < count; i++)
    {
      FgHitch *hitch = &self->hitches[members[i]];

      hitch->episode = self->episodes->len;
      episode.excess_ns += fg_add_known (hitch->excess_ns, 0);
      episode.cost_ns += hitch->cost_ns;
      if (count > 1)
        lost_ns[number_cause (&causes, self->profile, hitch)] += fg_add_known (hitch->excess_ns, 0);
    }
  for (guint i = 0; i < count && count > 1; i++)
    {
      const FgHitch *hitch = &self->hitches[members[i]];
      double cause_ns = lost_ns[number_cause (&causes, self->profile, hitch)];

      if (cause_ns > most_ns
          || (cause_ns == most_ns && hitch->excess_ns > self->hitches[episode.example].excess_ns))
        episode.example = members[i];
      most_ns = fmax (most_ns, cause_ns);
    }
  g_array_append_val (self->episodes, episode);
}

static gsize
get_gap (const Grouping *self, const guint *members, guint index)
{
  return self->hitches[members[index]].frame - self->hitches[members[index - 1]].frame;
}

/* Returns: the gap that most of a run's hitches have, or 0 if none is that common. */
static gsize
find_steady_gap (const Grouping *self, const guint *members, guint count)
{
  guint counts[FG_STRETCH_GAP + 2] = { 0 };

  for (guint i = 1; i < count; i++)
    counts[get_gap (self, members, i)]++;
  for (gsize gap = 1; gap < G_N_ELEMENTS (counts); gap++)
    if (counts[gap] >= STEADY_SHARE * (count - 1))
      return gap;
  return 0;
}

/* A creep is slower in each quarter than in the one before, and starts barely slow. */
static gboolean
is_creep (const Grouping *self, const guint *members, guint count)
{
  g_autofree double *excess_ns = g_new (double, count);
  double quarters[4];

  if (count < FEWEST_CREEPING)
    return FALSE;
  for (guint i = 0; i < count; i++)
    excess_ns[i] = self->hitches[members[i]].excess_ns;
  for (gsize i = 0; i < G_N_ELEMENTS (quarters); i++)
    {
      quarters[i] = fg_median (excess_ns + i * (count / 4), count / 4);
      if (i > 0 && quarters[i] < 1.03 * quarters[i - 1])
        return FALSE;
    }
  return quarters[3] >= 1.25 * quarters[0];
}

static void
add_run (Grouping *self, const guint *members, guint count)
{
  gsize gap = count >= FEWEST_PERIODIC ? find_steady_gap (self, members, count) : 0;

  if (gap > 1)
    add_episode (self, FG_EPISODE_PERIODIC, members, count, (double) gap);
  else if (is_creep (self, members, count))
    add_episode (self, FG_EPISODE_CREEP, members, count, NAN);
  else if (self->hitches[members[0]].frame < START_UP_FRAMES)
    add_episode (self, FG_EPISODE_LOADING, members, count, NAN);
  else
    add_episode (self, FG_EPISODE_STRETCH, members, count, NAN);
}

/* Returns: how many of the first @count @members follow each other at a steady period, which may skip a beat.
 */
static guint
measure_rhythm (const Grouping *self, const guint *members, guint count, double *period_frames)
{
  double beats = 1;
  guint length = MIN (count, 2);

  if (count < FEWEST_PERIODIC)
    return 1;
  *period_frames = (double) get_gap (self, members, 1);
  for (; length < count; length++)
    {
      double gap = (double) get_gap (self, members, length);
      double n_beats = length >= FEWEST_PERIODIC ? CLAMP (round (gap / *period_frames), 1, 3) : 1;

      if (fabs (gap - n_beats * *period_frames) > fmax (PERIOD_TOLERANCE * *period_frames, 0.5))
        break;
      beats += n_beats;
      *period_frames =
          (double) (self->hitches[members[length]].frame - self->hitches[members[0]].frame) / beats;
    }
  return length >= FEWEST_PERIODIC ? length : 1;
}

/* @singles: (element-type guint): lone hitches of one cause */
static void
add_singles (Grouping *self, const GArray *singles)
{
  for (guint i = 0; i < singles->len;)
    {
      const guint *members = &g_array_index (singles, guint, i);
      double period_frames = NAN;
      guint count = measure_rhythm (self, members, singles->len - i, &period_frames);

      if (count > 1)
        add_episode (self, FG_EPISODE_PERIODIC, members, count, period_frames);
      else if (self->hitches[members[0]].frame < START_UP_FRAMES)
        add_episode (self, FG_EPISODE_LOADING, members, 1, NAN);
      else
        add_episode (self, FG_EPISODE_SPIKE, members, 1, NAN);
      i += count;
    }
}

static gboolean
continues_run (const FgHitch *before, const FgHitch *hitch)
{
  gsize gap = before->is_in_stretch && hitch->is_in_stretch ? FG_STRETCH_GAP : 0;

  return hitch->frame - before->frame <= gap + 1;
}

static gint
compare_starts (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE (((const FgEpisode *) first)->first_frame, ((const FgEpisode *) second)->first_frame);
}

static void
put_in_order (Grouping *self, guint n_hitches)
{
  g_autofree guint *places = g_new (guint, self->episodes->len + 1);

  g_array_sort (self->episodes, compare_starts);
  for (guint i = 0; i < self->episodes->len; i++)
    places[self->hitches[g_array_index (self->episodes, FgEpisode, i).example].episode] = i;
  for (guint i = 0; i < n_hitches; i++)
    self->hitches[i].episode = places[self->hitches[i].episode];
}

/* @hitches: (element-type FgHitch): all of a capture's, with their causes. Each gets its episode's index.
 * Returns: (transfer full) (element-type FgEpisode): in the order of their first frames. */
GArray *
fg_episodes_find (const FgProfile *profile, GArray *hitches)
{
  Grouping self = { profile, (FgHitch *) hitches->data, g_array_new (FALSE, FALSE, sizeof (FgEpisode)) };
  g_autoptr (GPtrArray) singles = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) run = g_array_new (FALSE, FALSE, sizeof (guint));
  g_auto (FgPairMap) causes = { 0 };

  for (guint i = 0; i < hitches->len; i++)
    {
      g_array_append_val (run, i);
      if (i + 1 < hitches->len && continues_run (&self.hitches[i], &self.hitches[i + 1]))
        continue;
      if (run->len > 1)
        add_run (&self, (const guint *) run->data, run->len);
      else
        {
          guint32 cause = number_cause (&causes, profile, &self.hitches[i]);

          if (cause == singles->len)
            g_ptr_array_add (singles, g_array_new (FALSE, FALSE, sizeof (guint)));
          g_array_append_val (g_ptr_array_index (singles, cause), i);
        }
      g_array_set_size (run, 0);
    }
  for (guint i = 0; i < singles->len; i++)
    add_singles (&self, g_ptr_array_index (singles, i));
  put_in_order (&self, hitches->len);
  return self.episodes;
}

/* Returns: (transfer none): the keyword of the tables' `kind` column; never translated. */
const char *
fg_episode_kind_to_string (FgEpisodeKind kind)
{
  static const char *const names[] = {
    [FG_EPISODE_SPIKE] = NC_ ("keyword", "spike"),     [FG_EPISODE_PERIODIC] = NC_ ("keyword", "periodic"),
    [FG_EPISODE_STRETCH] = NC_ ("keyword", "stretch"), [FG_EPISODE_CREEP] = NC_ ("keyword", "creep"),
    [FG_EPISODE_LOADING] = NC_ ("keyword", "loading"),
  };

  return names[kind];
}
