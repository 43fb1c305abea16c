#include "fg-episode-text.h"

#include <glib/gi18n.h>

#include "fg-format.h"

/* A shorter stretch is felt as one jolt, and not as a lower speed. */
#define FEWEST_FOR_SPEED 10
#define HALF_SPEED_TOLERANCE 0.05
/* A longer period is easier to recognise as a time, since a timer is its usual source. */
#define LONGEST_PERIOD_IN_FRAMES 20

/* Returns: (transfer full): to a tenth of a second, which is enough to recognise an episode by. */
static char *
format_length (double length_ns)
{
  if (length_ns < FG_SECOND)
    return fg_format_duration (length_ns);
  /* Translators: seconds */
  return g_strdup_printf (_ ("%.1f s"), length_ns / FG_SECOND);
}

/* Musicians know a place by the clock, and not by an interval's number. Returns: (transfer full) */
static char *
dup_place (const FgFrameSet *frames, gsize first, gsize last)
{
  if (!frames->words->cost_is_load)
    return frames->words->dup_range ((gulong) first + 1, (gulong) last + 1);

  g_autofree char *start = fg_format_clock (frames->frames[first].start_ns);
  g_autofree char *end = fg_format_clock (frames->frames[last].end_ns);
  return first == last ? g_steal_pointer (&start) : g_strconcat (start, "–", end, NULL);
}

static char *
dup_periodic_title (const FgFrameSet *frames, const FgEpisode *episode)
{
  gulong times = episode->n_hitches;
  gulong period = (gulong) round (episode->period_frames);

  if (period > LONGEST_PERIOD_IN_FRAMES || frames->words->cost_is_load)
    {
      gint64 span_ns =
          frames->frames[episode->last_frame].start_ns - frames->frames[episode->first_frame].start_ns;
      double n_periods = (double) (episode->last_frame - episode->first_frame) / episode->period_frames;
      g_autofree char *length = format_length ((double) span_ns / n_periods);

      /* Translators: %s is a length of time; the count is at least 4 */
      return g_strdup_printf (_ ("Every %s, %lu times"), length, times);
    }
  if (period == 2)
    return g_strdup_printf (_ ("Every other frame, %lu times"), times);
  if (period == 3)
    return g_strdup_printf (_ ("Every 3rd frame, %lu times"), times);
  /* Translators: the first number is from 4 to 20 */
  return g_strdup_printf (_ ("Every %luth frame, %lu times"), period, times);
}

static char *
dup_stretch_title (const FgFrameSet *frames, const FgEpisode *episode, double length_ns)
{
  g_autofree char *length = format_length (length_ns);
  double speed = 1 - episode->excess_ns / length_ns;

  if (episode->n_hitches < FEWEST_FOR_SPEED || frames->words->cost_is_load)
    return dup_place (frames, episode->first_frame, episode->last_frame);
  /* Busy time and script time do not tell how fast the game ran. */
  if (!frames->words->has_frame_rate)
    /* Translators: %s is a length of time */
    return g_strdup_printf (_ ("%s of slow frames"), length);
  if (fabs (speed - 0.5) <= HALF_SPEED_TOLERANCE)
    /* Translators: %s is a length of time */
    return g_strdup_printf (_ ("%s at half speed"), length);
  /* Translators: %s is a length of time */
  return g_strdup_printf (_ ("%s at %.0f%% speed"), length, 100 * speed);
}

/* Returns: (transfer full): such as "2.1 s at half speed". */
char *
fg_dup_episode_title (const FgFrameSet *frames, const FgEpisode *episode)
{
  FgRange range = fg_episode_get_range (episode, frames);
  double length_ns = (double) (range.end_ns - range.start_ns);

  if (episode->kind == FG_EPISODE_LOADING)
    return g_strdup (_ ("Start-up"));
  if (episode->kind == FG_EPISODE_PERIODIC)
    return dup_periodic_title (frames, episode);
  if (episode->kind != FG_EPISODE_CREEP)
    return dup_stretch_title (frames, episode, length_ns);

  g_autofree char *length = format_length (length_ns);
  /* Translators: %s is a length of time */
  return g_strdup_printf (_ ("Slower and slower over %s"), length);
}

/* Returns: (transfer full): the episode's title, or the frames of @part if most was lost to another cause. */
char *
fg_dup_episode_part_title (const FgFrameSet *frames, const FgStutters *stutters, const FgEpisodePart *part)
{
  const FgEpisode *episode = &g_array_index (stutters->episodes, FgEpisode, part->episode);

  /* The title of a pair would name a frame that is listed under another cause. */
  if (part->has_main_cause && (part->n_hitches > 1 || episode->kind != FG_EPISODE_STRETCH))
    return fg_dup_episode_title (frames, episode);
  if (part->n_hitches == 1)
    return dup_place (frames, part->first_frame, part->first_frame);
  return frames->words->dup_count (part->n_hitches);
}
