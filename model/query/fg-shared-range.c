#include "fg-shared-range.h"

#include "fg-selection-text.h"

/* Returns: (transfer none) (nullable) */
static const char *
find_marker_at (const FgProfile *profile, gint64 time_ns)
{
  for (gsize i = 0; i < profile->n_markers && profile->markers[i].start_ns <= time_ns; i++)
    if (profile->markers[i].start_ns == time_ns)
      return profile->markers[i].name;
  return NULL;
}

/* The marks around a benchmark come at other times in each recording, so a range between two of them is found
 * again by their names. Returns: (transfer full) (nullable) */
static FgSelection *
select_between_same_markers (const FgScope *self, const FgScope *other)
{
  FgRange range = other->selection->parts[0].range;
  const char *first = find_marker_at (other->profile, range.start_ns);
  const char *last = first != NULL ? find_marker_at (other->profile, range.end_ns) : NULL;

  return last != NULL ? fg_selection_new_between (self->profile, self->frames, first, last, NULL) : NULL;
}

static gboolean
is_selected (gsize frame, gconstpointer selection)
{
  return fg_selection_has_frame (selection, frame);
}

/* Returns: (transfer full) (nullable): NULL if @self ends before the range starts. */
static FgSelection *
select_alike (const FgScope *self, const FgScope *other)
{
  const FgSelection *wanted = other->selection;

  if (wanted->kind == FG_SELECTION_ALL)
    return fg_selection_new_all (self->frames);
  if (wanted->kind == FG_SELECTION_FRAMES)
    return fg_selection_new_where (self->frames, 0, self->frames->n_frames, is_selected, wanted);

  FgSelection *between = select_between_same_markers (self, other);
  if (between != NULL || wanted->parts[0].range.start_ns >= self->profile->duration_ns)
    return between;
  return fg_selection_new_time (self->frames, wanted->parts[0].range);
}

/* Returns: (transfer full): @self with the frames or times that @other selects, as far as it has them. If it
 * has none of them it selects nothing, since any other part would be compared in their place. */
FgScope *
fg_scope_with_range_of (const FgScope *self, const FgScope *other)
{
  FgSelection *selection = select_alike (self, other);
  gint64 end_ns = self->profile->duration_ns;

  if (selection == NULL)
    selection = fg_selection_new_time (self->frames, (FgRange){ end_ns, end_ns + 1 });
  return fg_scope_with_selection (self, selection);
}

/* Returns: whether the run ends before its selection starts. */
gboolean
fg_scope_is_past_the_end (const FgScope *self)
{
  return self->selection->kind == FG_SELECTION_TIME
         && self->selection->parts[0].range.start_ns >= self->profile->duration_ns;
}
