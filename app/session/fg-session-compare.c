/* The captures that a session's document is compared with: their names, and swapping the sides. */
#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-selection-text.h"
#include "fg-session-private.h"
#include "fg-shared-range.h"
#include "fg-view-command.h"

/* Returns: (transfer full) */
FgLoadedFile *
fg_loaded_file_copy (const FgLoadedFile *self)
{
  FgLoadedFile *copy = g_new (FgLoadedFile, 1);

  *copy = (FgLoadedFile){ g_strdup (self->name), g_strdup (self->file_name),
                          self->file != NULL ? g_object_ref (self->file) : NULL,
                          g_ptr_array_ref (self->profiles), fg_view_spec_copy (self->spec) };
  return copy;
}

void
fg_loaded_file_free (FgLoadedFile *self)
{
  g_free (self->name);
  g_free (self->file_name);
  g_clear_object (&self->file);
  g_ptr_array_unref (self->profiles);
  fg_view_spec_free (self->spec);
  g_free (self);
}

/* The session must have a document. Returns: (transfer full): its own source. */
FgLoadedFile *
fg_session_dup_capture (FgSession *self)
{
  return fg_loaded_file_copy (
      &(FgLoadedFile){ self->name, self->file_name, self->file, self->profiles, self->spec_in_effect });
}

static gboolean
has_run_of (const GPtrArray *runs, const FgLoadedFile *capture)
{
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    if (g_ptr_array_find (capture->profiles, ((const FgScope *) g_ptr_array_index (runs, i))->profile, NULL))
      return TRUE;
  return FALSE;
}

/* Drops the captures that have no run in the comparison. */
void
fg_session_prune_captures (FgSession *self)
{
  const FgComparison *others = fg_document_get_comparison (self->document);

  for (guint i = self->captures->len; i-- > 0;)
    if (!has_run_of (others->base, g_ptr_array_index (self->captures, i))
        && !has_run_of (others->next, g_ptr_array_index (self->captures, i)))
      g_ptr_array_remove_index (self->captures, i);
}

/* Returns: (transfer none) (nullable): NULL for the session's own source, and for an earlier state of it
 * while it is live. */
static const FgLoadedFile *
find_capture (FgSession *self, const FgProfile *profile)
{
  if (g_ptr_array_find (self->profiles, profile, NULL))
    return NULL;
  for (guint i = 0; i < self->captures->len; i++)
    {
      const FgLoadedFile *capture = g_ptr_array_index (self->captures, i);

      if (g_ptr_array_find (capture->profiles, profile, NULL))
        return capture;
    }
  return NULL;
}

/* Makes the baseline the new side. The document always shows the first new run, so the session turns to the
 * baseline's source, and keeps its own as a compared one. */
void
fg_session_swap_sides (FgSession *self)
{
  g_return_if_fail (FG_IS_SESSION (self));

  if (self->document == NULL || fg_document_get_sides (self->document)->base == NULL)
    return;

  g_autoptr (FgDocument) old = g_object_ref (self->document);
  g_auto (FgComparison) sides = fg_comparison_copy (fg_document_get_sides (old));
  g_auto (FgComparison) swapped = { .base = g_ptr_array_ref (sides.next) };
  const FgScope *shown = g_ptr_array_index (sides.base, 0);
  const FgLoadedFile *source = find_capture (self, shown->profile);
  gboolean shares_range = fg_document_get_shares_range (old);

  if (fg_session_is_live (self)
      || (source == NULL && !g_ptr_array_find (self->profiles, shown->profile, NULL)))
    {
      fg_session_emit_notice (
          self, &(FgNotice){ .kind = FG_NOTICE_DONE, .text = _ ("A live recording cannot be swapped") });
      return;
    }
  for (guint i = 1; i < sides.base->len; i++)
    fg_comparison_add (&swapped, FG_SIDE_NEW, g_ptr_array_index (sides.base, i));
  if (source != NULL)
    {
      g_ptr_array_add (self->captures, fg_session_dup_capture (self));
      fg_session_adopt (self, source);
    }
  if (shown->profile == fg_document_get_scope (old)->profile)
    fg_document_take_selection (old, fg_selection_ref (shown->selection));
  else
    fg_session_show_scope (self, shown, fg_document_get_table_options (old));
  fg_document_set_comparison (self->document, &swapped, shares_range);
}

/* Suggests @other: (nullable) as the baseline, as when two files are opened together. */
void
fg_session_offer_baseline (FgSession *self, FgSession *other)
{
  g_return_if_fail (FG_IS_SESSION (self) && other != self);

  g_weak_ref_set (&self->offered_baseline, other);
  if (other != NULL)
    g_signal_connect_object (other, "notify::state", G_CALLBACK (fg_session_emit_comparison_changed), self,
                             G_CONNECT_SWAPPED);
  fg_session_emit_comparison_changed (self);
}

/* Returns: (transfer full) (nullable): the suggested baseline, once both have loaded, if they are of one
 * format. */
FgSession *
fg_session_dup_offered_baseline (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), NULL);

  g_autoptr (FgSession) other = g_weak_ref_get (&self->offered_baseline);

  if (other == NULL || other->document == NULL || self->document == NULL)
    return NULL;
  if (!g_str_equal (fg_document_get_scope (self->document)->profile->format_title,
                    fg_document_get_scope (other->document)->profile->format_title))
    return NULL;
  return g_steal_pointer (&other);
}

/* Returns: (transfer none) (nullable) */
static GFile *
get_file (FgSession *self, const FgLoadedFile *capture)
{
  return capture != NULL ? capture->file : self->file;
}

static gboolean
is_namesake (GFile *file, GFile *other)
{
  if (other == NULL || g_file_equal (file, other))
    return FALSE;

  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *other_name = g_file_get_basename (other);
  return g_strcmp0 (name, other_name) == 0;
}

/* A recorder often gives every run one name, and then only the folder tells them apart.
 * @capture: (nullable). Returns: (transfer full) */
static char *
dup_source_name (FgSession *self, const FgLoadedFile *capture)
{
  GFile *file = get_file (self, capture);
  const char *name = capture != NULL ? capture->name : self->name;
  gboolean is_ambiguous = file != NULL && is_namesake (file, self->file);

  for (guint i = 0; file != NULL && i < self->captures->len; i++)
    is_ambiguous |= is_namesake (file, get_file (self, g_ptr_array_index (self->captures, i)));

  g_autoptr (GFile) folder = is_ambiguous ? g_file_get_parent (file) : NULL;
  if (folder == NULL)
    return g_strdup (name);

  g_autofree char *folder_bytes = g_file_get_basename (folder);
  g_autofree char *folder_name = g_filename_display_name (folder_bytes);
  g_autofree char *escaped = fg_escape_controls (folder_name);
  return g_strconcat (escaped, "/", name, NULL);
}

/* @run is the document's own or one of its comparison. Returns: (transfer full): escaped for display. */
char *
fg_session_dup_run_name (FgSession *self, const FgScope *run)
{
  g_return_val_if_fail (FG_IS_SESSION (self) && self->document != NULL, NULL);

  g_autofree char *name = dup_source_name (self, find_capture (self, run->profile));

  if (run->n_profiles <= 1)
    return g_steal_pointer (&name);
  /* Translators: a file's name, and one of the runs in it */
  return g_strdup_printf (_ ("%s, run %u"), name, run->run + 1);
}

/* Returns: (transfer full) */
static char *
dup_run_range (const FgScope *run)
{
  if (run->selection->kind == FG_SELECTION_ALL)
    return g_strdup (C_ ("range of a run", "whole"));
  if (fg_scope_is_past_the_end (run))
    return g_strdup (C_ ("range of a run", "too short"));
  return fg_selection_dup_description (run->selection, run->frames);
}

/* Returns: (transfer full) */
static char *
dup_side_range (const GPtrArray *runs)
{
  g_autofree char *range = dup_run_range (g_ptr_array_index (runs, 0));

  for (guint i = 1; i < runs->len; i++)
    {
      g_autofree char *other = dup_run_range (g_ptr_array_index (runs, i));

      if (!g_str_equal (range, other))
        return g_strdup (_ ("various ranges"));
    }
  return g_steal_pointer (&range);
}

/* Returns: (transfer full) (nullable): such as "before.dump (whole)", escaped for display; NULL for a side
 * with no run. */
char *
fg_session_dup_side_title (FgSession *self, FgSide side)
{
  g_return_val_if_fail (FG_IS_SESSION (self) && self->document != NULL, NULL);

  const FgComparison *sides = fg_document_get_sides (self->document);
  const GPtrArray *added = fg_document_get_comparison (self->document)->next;
  g_autoptr (GPtrArray) own = g_ptr_array_new ();
  const GPtrArray *runs = side == FG_SIDE_BASE ? sides->base : sides->next;

  if (runs == NULL && side == FG_SIDE_BASE)
    return NULL;
  if (runs == NULL)
    g_ptr_array_add (own, (gpointer) fg_document_get_scope (self->document));

  const GPtrArray *ranged = runs != NULL ? runs : own;
  g_autofree char *name = fg_session_dup_run_name (self, g_ptr_array_index (ranged, 0));
  g_autofree char *range = dup_side_range (ranged);
  guint n_more = runs == NULL && added != NULL ? added->len : ranged->len - 1;

  if (n_more == 0)
    return g_strdup_printf ("%s (%s)", name, range);
  /* Translators: such as "off-1.json and 2 more (whole)" */
  return g_strdup_printf (ngettext ("%s and %u more (%s)", "%s and %u more (%s)", n_more), name, n_more,
                          range);
}

/* Returns: (transfer full) (nullable): why the selection cannot be compared in one of the runs. */
char *
fg_session_dup_comparison_doubt (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self) && self->document != NULL, NULL);

  const FgComparison *sides = fg_document_get_sides (self->document);
  const GPtrArray *const both[] = { sides->base, sides->next };

  for (gsize side = 0; side < G_N_ELEMENTS (both) && sides->base != NULL; side++)
    for (guint i = 0; i < both[side]->len; i++)
      if (fg_scope_is_past_the_end (g_ptr_array_index (both[side], i)))
        {
          g_autofree char *name = fg_session_dup_run_name (self, g_ptr_array_index (both[side], i));

          return g_strdup_printf (_ ("%s ends before the selected range, so the range cannot be compared"),
                                  name);
        }
  return NULL;
}

static const char *
get_file_name (const FgProfile *profile, gpointer data)
{
  FgSession *self = data;
  const FgLoadedFile *capture = find_capture (self, profile);

  if (capture != NULL)
    return capture->file_name;
  return g_ptr_array_find (self->profiles, profile, NULL) ? self->file_name : NULL;
}

/* Returns: (transfer full) (nullable): the command that prints the table in view; NULL if none can. */
char *
fg_session_dup_command_line (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self) && self->document != NULL, NULL);

  g_auto (FgTableRequest) request = fg_document_dup_table_request (self->document);
  g_auto (GStrv) arguments = fg_view_command_new (
      self->spec_in_effect, fg_document_get_table_kind (self->document), &request, get_file_name, self);

  return arguments != NULL ? fg_command_dup_line ((const char *const *) arguments) : NULL;
}

/* Returns: (transfer full) (nullable): the command that writes the document's report; NULL if none can. */
FgReportCommand *
fg_session_dup_report_command (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self) && self->document != NULL, NULL);

  g_auto (FgTableRequest) request = fg_document_dup_table_request (self->document);

  return fg_report_command_new_for_view (self->spec_in_effect, &request, get_file_name, self);
}
