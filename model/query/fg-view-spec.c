/* Making a view's description, and filling it in from a scope. fg-view-spec-apply.c goes the other way. */
#include "fg-view-spec.h"

#include <string.h>

#include "fg-selection-text.h"

/* Returns: (transfer full): the whole of the first run, as it opens with no options. */
FgViewSpec *
fg_view_spec_new (void)
{
  FgViewSpec *self = g_new0 (FgViewSpec, 1);

  self->load_options = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->cost = FG_COST_NONE;
  self->layer = FG_LAYER_DEFAULT;
  return self;
}

static void
copy_load_option (gpointer id, gpointer value, gpointer options)
{
  g_hash_table_insert (options, g_strdup (id), g_strdup (value));
}

/* Returns: (transfer full) */
FgViewSpec *
fg_view_spec_copy (const FgViewSpec *self)
{
  FgViewSpec *copy = fg_view_spec_new ();

  g_hash_table_foreach (self->load_options, copy_load_option, copy->load_options);
  copy->max_memory_mib = self->max_memory_mib;
  copy->run = self->run;
  copy->frame_by = g_strdup (self->frame_by);
  fg_view_spec_set_range (copy, self->range_kind, self->range, self->end_marker);
  copy->cost = self->cost;
  copy->budget_ns = self->budget_ns;
  copy->layer = self->layer;
  copy->track_names = g_strdupv (self->track_names);
  copy->track_refs = self->track_refs != NULL ? g_array_ref (self->track_refs) : NULL;
  copy->hidden = g_strdupv (self->hidden);
  copy->collapsed = g_strdupv (self->collapsed);
  copy->table = fg_table_options_copy (&self->table);
  return copy;
}

/* Clears all but how the source is read. */
static void
clear_view (FgViewSpec *self)
{
  g_clear_pointer (&self->frame_by, g_free);
  fg_view_spec_set_range (self, FG_RANGE_WHOLE, NULL, NULL);
  self->layer = FG_LAYER_DEFAULT;
  g_clear_pointer (&self->track_names, g_strfreev);
  g_clear_pointer (&self->track_refs, g_array_unref);
  g_clear_pointer (&self->hidden, g_strfreev);
  g_clear_pointer (&self->collapsed, g_strfreev);
  fg_table_options_clear (&self->table);
}

void
fg_view_spec_free (FgViewSpec *self)
{
  clear_view (self);
  g_hash_table_unref (self->load_options);
  g_free (self);
}

/* @range and @end_marker: (nullable) */
void
fg_view_spec_set_range (FgViewSpec *self, FgRangeKind kind, const char *range, const char *end_marker)
{
  g_free (self->range);
  g_free (self->end_marker);
  self->range_kind = kind;
  self->range = g_strdup (range);
  self->end_marker = g_strdup (end_marker);
}

static void
clear_track_ref (gpointer data)
{
  g_free (((FgTrackRef *) data)->name);
}

/* An @index of FG_NONE adds no track, so that a list can be empty. Copies share the list, so it must be
 * complete before @self is copied. */
void
fg_view_spec_add_track_ref (FgViewSpec *self, guint32 index, const char *name, FgLayer layer)
{
  if (self->track_refs == NULL)
    {
      self->track_refs = g_array_new (FALSE, FALSE, sizeof (FgTrackRef));
      g_array_set_clear_func (self->track_refs, clear_track_ref);
    }
  if (index != FG_NONE)
    g_array_append_vals (self->track_refs, &(FgTrackRef){ index, g_strdup (name), layer }, 1);
}

/* Returns: (transfer full): the name of each counted track, once. */
static GStrv
dup_counted_names (const FgScope *scope)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < scope->profile->n_tracks; i++)
    if (scope->tracks[i] && g_hash_table_add (seen, (gpointer) scope->profile->tracks[i].name))
      g_strv_builder_add (names, scope->profile->tracks[i].name);
  return g_strv_builder_end (names);
}

static gboolean
gives_same_tracks (const FgScope *scope, FgLayer layer, GStrv names)
{
  g_autoptr (FgScope) trial = fg_scope_with_named_tracks (scope, layer, names);

  return memcmp (trial->tracks, scope->tracks, scope->profile->n_tracks) == 0;
}

/* Uses a layer and names where they give exactly the counted tracks, since people can read those. */
static void
describe_tracks (FgViewSpec *self, const FgScope *scope)
{
  static const FgLayer layers[] = { FG_LAYER_DEFAULT, FG_LAYER_SLICES, FG_LAYER_SAMPLES, FG_LAYER_ASYNC };
  g_auto (GStrv) names = scope->has_picked_tracks ? dup_counted_names (scope) : NULL;
  gboolean counts_none = names != NULL && names[0] == NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (layers) && !counts_none; i++)
    if (gives_same_tracks (scope, layers[i], names))
      {
        self->layer = layers[i];
        self->track_names = g_steal_pointer (&names);
        return;
      }
  fg_view_spec_add_track_ref (self, FG_NONE, NULL, FG_LAYER_DEFAULT);
  for (guint32 i = 0; i < scope->profile->n_tracks; i++)
    if (scope->tracks[i])
      fg_view_spec_add_track_ref (self, i, scope->profile->tracks[i].name, scope->profile->tracks[i].layer);
}

/* Makes @self the description of @scope and @table: (nullable). How the source is read stays as it is. */
void
fg_view_spec_describe (FgViewSpec *self, const FgScope *scope, const FgTableOptions *table)
{
  g_autofree char *range = fg_selection_dup_text (scope->selection);

  clear_view (self);
  self->run = scope->run + 1;
  self->frame_by = g_strdup (fg_scope_get_frame_by (scope));
  if (scope->selection->kind == FG_SELECTION_FRAMES)
    fg_view_spec_set_range (self, FG_RANGE_FRAMES, range, NULL);
  else if (scope->selection->kind == FG_SELECTION_TIME)
    fg_view_spec_set_range (self, FG_RANGE_TIME, range, NULL);
  gboolean has_chosen_cost = self->frame_by == NULL && scope->frames != scope->profile->frames;
  self->cost = has_chosen_cost ? scope->frames->cost_kind : FG_COST_NONE;
  self->budget_ns = scope->budget_ns;
  describe_tracks (self, scope);
  self->hidden = g_strdupv (scope->hidden);
  self->collapsed = g_strdupv (scope->collapsed);
  if (table != NULL)
    self->table = fg_table_options_copy (table);
}
