#include "fg-episode-frames.h"

#include <stdlib.h>

#include "fg-pair-map.h"

typedef struct
{
  const GArray *hitches;
  guint episode;
} Members;

static int
compare_frame_to_hitch (const void *frame, const void *hitch)
{
  return FG_COMPARE (*(const gsize *) frame, ((const FgHitch *) hitch)->frame);
}

/* @hitches: (element-type FgHitch): in order. Returns: (transfer none) (nullable) */
const FgHitch *
fg_hitches_find_frame (const GArray *hitches, gsize frame)
{
  if (hitches->len == 0)
    return NULL;
  return bsearch (&frame, hitches->data, hitches->len, sizeof (FgHitch), compare_frame_to_hitch);
}

FgRange
fg_episode_get_range (const FgEpisode *self, const FgFrameSet *frames)
{
  return (FgRange){ frames->frames[self->first_frame].start_ns, frames->frames[self->last_frame].end_ns };
}

static gboolean
is_member (gsize frame, gconstpointer data)
{
  const Members *members = data;
  const FgHitch *hitch = fg_hitches_find_frame (members->hitches, frame);

  return hitch != NULL && hitch->episode == members->episode;
}

static FgSelection *
select_members (const FgEpisode *episode, const Members *members, const FgFrameSet *frames)
{
  return fg_selection_new_where (frames, episode->first_frame, episode->last_frame - episode->first_frame + 1,
                                 is_member, members);
}

/* Returns: (transfer full): all the frames of the episode at @index; of a periodic one, only its hitches. */
FgSelection *
fg_episode_dup_selection (const FgStutters *stutters, guint index, const FgFrameSet *frames)
{
  const FgEpisode *episode = &g_array_index (stutters->episodes, FgEpisode, index);

  if (episode->kind == FG_EPISODE_PERIODIC)
    return select_members (episode, &(Members){ stutters->hitches, index }, frames);
  return fg_selection_new_frames (frames, episode->first_frame, episode->last_frame);
}

static gint
compare_most_lost_first (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE (((const FgEpisodePart *) second)->excess_ns, ((const FgEpisodePart *) first)->excess_ns);
}

/* Returns: (transfer full) (element-type FgEpisodePart): the most time lost first. */
GArray *
fg_cause_group_list_parts (const FgCauseGroup *group, const FgStutters *stutters)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (FgEpisodePart));
  g_auto (FgPairMap) by_episode = { 0 };

  for (guint i = 0; i < group->hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (group->hitches, FgHitch, i);
      guint example = g_array_index (stutters->episodes, FgEpisode, hitch->episode).example;
      guint index = fg_pair_map_intern (&by_episode, hitch->episode, 0, parts->len);

      if (index == parts->len)
        g_array_append_vals (parts, &(FgEpisodePart){ hitch->episode, hitch->frame }, 1);

      FgEpisodePart *part = &g_array_index (parts, FgEpisodePart, index);
      part->n_hitches++;
      part->excess_ns += fg_add_known (hitch->excess_ns, 0);
      if (hitch->frame == g_array_index (stutters->hitches, FgHitch, example).frame)
        part->has_main_cause = TRUE;
    }
  g_array_sort (parts, compare_most_lost_first);
  return parts;
}

/* @group: the one that @self is of. Returns: (transfer full) */
FgSelection *
fg_episode_part_dup_selection (const FgEpisodePart *self, const FgCauseGroup *group,
                               const FgStutters *stutters, const FgFrameSet *frames)
{
  if (self->has_main_cause)
    return fg_episode_dup_selection (stutters, self->episode, frames);
  return select_members (&g_array_index (stutters->episodes, FgEpisode, self->episode),
                         &(Members){ group->hitches, self->episode }, frames);
}
