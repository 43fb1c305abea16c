/* From a view's description to the scope that it gives in a source's profiles. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-call-tree-invert.h"
#include "fg-selection-text.h"
#include "fg-view-spec.h"

static gboolean
has_name (const FgProfile *profile, const char *name, gboolean families_only)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    {
      const FgSymbol *symbol = &profile->symbols[i];

      if (g_strcmp0 (symbol->family, name) == 0)
        return TRUE;
      if (!families_only && (strcmp (symbol->name, name) == 0 || g_strcmp0 (symbol->group, name) == 0))
        return TRUE;
    }
  return FALSE;
}

/* Returns: (transfer none) (nullable): the first of @names that no scope's profile has. */
static const char *
find_unknown_name (const GPtrArray *scopes, GStrv names, gboolean families_only)
{
  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    {
      gboolean is_known = FALSE;

      for (guint k = 0; k < scopes->len && !is_known; k++)
        {
          const FgScope *scope = g_ptr_array_index (scopes, k);

          is_known = has_name (scope->profile, names[i], families_only);
        }
      if (!is_known)
        return names[i];
    }
  return NULL;
}

/* Refuses to hide or collapse what none of @scopes: (element-type FgScope) has. */
gboolean
fg_view_spec_check_hidden (const FgViewSpec *self, const GPtrArray *scopes, GError **error)
{
  const char *hidden = find_unknown_name (scopes, self->hidden, FALSE);
  const char *collapsed = find_unknown_name (scopes, self->collapsed, TRUE);

  if (hidden != NULL)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no function or group named “%s”"), hidden);
  else if (collapsed != NULL)
    g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no family of mods named “%s”"), collapsed);
  return hidden == NULL && collapsed == NULL;
}

/* A track such as "Render (game.exe 1204)" also goes by what it has in brackets, unless another has that
 * name. Returns: (transfer none) (nullable): the whole name of the track that @name stands for. */
static const char *
find_track_name (const FgProfile *profile, const char *name)
{
  g_autofree char *ending = g_strdup_printf (" (%s)", name);
  const char *found = NULL;

  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (strcmp (profile->tracks[i].name, name) == 0)
      return name;
    else if (found == NULL && g_str_has_suffix (profile->tracks[i].name, ending))
      found = profile->tracks[i].name;
  return found;
}

/* Returns: (transfer full) */
static FgScope *
count_named_tracks (const FgViewSpec *self, const FgScope *scope)
{
  g_auto (GStrv) names = g_strdupv (self->track_names);

  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    {
      const char *whole = find_track_name (scope->profile, self->track_names[i]);

      if (whole != NULL)
        {
          g_free (names[i]);
          names[i] = g_strdup (whole);
        }
    }
  return fg_scope_with_named_tracks (scope, self->layer, names);
}

static gboolean
check_tracks (const FgViewSpec *self, const FgProfile *profile, GError **error)
{
  for (gsize i = 0; self->track_names != NULL && self->track_names[i] != NULL; i++)
    if (find_track_name (profile, self->track_names[i]) == NULL)
      {
        g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no track named “%s”"), self->track_names[i]);
        return FALSE;
      }
  for (guint i = 0; self->track_refs != NULL && i < self->track_refs->len; i++)
    {
      guint32 index = g_array_index (self->track_refs, FgTrackRef, i).index;

      if (index >= profile->n_tracks)
        {
          g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no track number %u; the profile has %u"),
                       index + 1, profile->n_tracks);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
check_function (const FgViewSpec *self, const FgProfile *profile, GError **error)
{
  if (self->table.function == NULL)
    return TRUE;

  g_autofree guint8 *is_named = fg_mark_named (profile, self->table.function);
  if (memchr (is_named, TRUE, profile->n_symbols) != NULL)
    return TRUE;
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no function named “%s”"), self->table.function);
  return FALSE;
}

static gboolean
check_names (const FgViewSpec *self, FgScope *scope, FgNameCheck check, GError **error)
{
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();

  if (check == FG_NAMES_CARRIED_OVER)
    return TRUE;
  g_ptr_array_add (alone, scope);
  return check_tracks (self, scope->profile, error)
         && (check == FG_HIDDEN_MAY_LACK || fg_view_spec_check_hidden (self, alone, error))
         && check_function (self, scope->profile, error);
}

static gboolean
track_matches (const FgProfile *profile, guint32 index, const FgTrackRef *ref)
{
  if (index >= profile->n_tracks)
    return FALSE;
  return ref->name == NULL
         || (profile->tracks[index].layer == ref->layer
             && strcmp (profile->tracks[index].name, ref->name) == 0);
}

/* A track that is no longer at its index is found by name and layer, and then all its namesakes count. */
static FgScope *
count_track_refs (const FgScope *scope, const GArray *refs)
{
  const FgProfile *profile = scope->profile;
  g_autofree guint8 *tracks = g_new0 (guint8, profile->n_tracks + 1);

  for (guint i = 0; i < refs->len; i++)
    {
      const FgTrackRef *ref = &g_array_index (refs, FgTrackRef, i);

      if (track_matches (profile, ref->index, ref))
        tracks[ref->index] = TRUE;
      else if (ref->name != NULL)
        for (guint32 track = 0; track < profile->n_tracks; track++)
          tracks[track] |= (guint8) track_matches (profile, track, ref);
    }
  return fg_scope_with_tracks (scope, tracks, TRUE);
}

/* Returns: (transfer full): @scope with the cost, budget, tracks and hidden names of @self. Its run, frames
 * and selection stay. */
FgScope *
fg_view_spec_apply_counting (const FgViewSpec *self, const FgScope *scope)
{
  FgScope *result = self->track_refs != NULL ? count_track_refs (scope, self->track_refs)
                                             : count_named_tracks (self, scope);

  fg_scope_replace (&result, fg_scope_with_cost (result, self->cost));
  fg_scope_replace (&result, fg_scope_with_budget (result, self->budget_ns));
  fg_scope_replace (&result, fg_scope_with_hidden (result, self->hidden, self->collapsed));
  return result;
}

static FgSelection *
make_selection (const FgViewSpec *self, const FgScope *scope, GError **error)
{
  switch (self->range_kind)
    {
    case FG_RANGE_FRAMES:
      return fg_selection_parse_frames (scope->frames, self->range, error);
    case FG_RANGE_TIME:
      return fg_selection_parse_time (scope->profile, scope->frames, self->range, error);
    case FG_RANGE_BETWEEN_MARKERS:
      return fg_selection_new_between (scope->profile, scope->frames, self->range, self->end_marker, error);
    default:
      return fg_selection_new_all (scope->frames);
    }
}

/* @profiles: (element-type FgProfile): those of one source. Returns: (transfer full) (nullable) */
FgScope *
fg_view_spec_apply (const FgViewSpec *self, const GPtrArray *profiles, FgNameCheck check, GError **error)
{
  if (self->run > profiles->len)
    {
      g_set_error (error, FG_USAGE_ERROR, 0,
                   ngettext ("There is no profile %u; the file holds %u profile",
                             "There is no profile %u; the file holds %u profiles", profiles->len),
                   self->run, profiles->len);
      return NULL;
    }

  g_autoptr (FgScope) scope = fg_scope_new_for_run (profiles, MAX (self->run, 1) - 1);
  if (!check_names (self, scope, check, error))
    return NULL;
  fg_scope_replace (&scope, fg_view_spec_apply_counting (self, scope));
  fg_scope_replace (&scope, fg_scope_with_frame_by (scope, self->frame_by, error));
  if (scope == NULL)
    return NULL;
  if (self->cost != FG_COST_NONE && check != FG_NAMES_CARRIED_OVER
      && !fg_scope_check_cost (scope, self->cost, error))
    return NULL;

  FgSelection *selection = make_selection (self, scope, error);
  return selection != NULL ? fg_scope_with_selection (scope, selection) : NULL;
}
