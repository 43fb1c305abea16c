#include "fg-shown-views.h"

#include <adwaita.h>
#include <string.h>

#include "fg-selection-text.h"

#define LONGEST_RANGE_IN_NAME 24

static char *
dup_caption (FgSession *session, const FgTableRequest *request)
{
  const FgScope *scope = request->scope;

  if (request->comparison.base == NULL)
    return fg_selection_dup_caption (scope->selection, scope->frames, fg_session_get_name (session));

  g_autofree char *base = fg_session_dup_side_title (session, FG_SIDE_BASE);
  g_autofree char *next = fg_session_dup_side_title (session, FG_SIDE_NEW);
  return g_strconcat (base, " → ", next, NULL);
}

/* @session: has a document. Returns: (transfer full) */
FgShownViews *
fg_shown_views_new (FgSession *session)
{
  FgDocument *document = fg_session_get_document (session);
  const FgScope *scope = fg_document_get_scope (document);
  FgShownViews *self = g_new (FgShownViews, 1);
  g_autoptr (GList) toggled = g_hash_table_get_keys (fg_document_get_toggled_series (document));

  *self = (FgShownViews){
    .request = fg_document_dup_table_request (document),
    .table = fg_document_get_table_kind (document),
    .source_name = g_strdup (fg_session_get_name (session)),
    .emphasis = fg_emphasis_copy (fg_document_get_emphasis (document)),
    .timeline_view = fg_document_get_view (document, FG_VIEW_TIMELINE),
    .capture_view = fg_document_get_view (document, FG_VIEW_CAPTURE),
    .frame_divisor = fg_document_get_scope_divisor (document),
    .is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
    .track_states = g_memdup2 (fg_document_get_track_states (document), scope->profile->n_tracks + 1),
    .toggled_series = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  self->caption = dup_caption (session, &self->request);
  for (const GList *name = toggled; name != NULL; name = name->next)
    g_hash_table_add (self->toggled_series, g_strdup (name->data));
  return self;
}

void
fg_shown_views_free (FgShownViews *self)
{
  fg_table_request_clear (&self->request);
  fg_emphasis_clear (&self->emphasis);
  g_free (self->source_name);
  g_free (self->caption);
  g_free (self->track_states);
  g_hash_table_unref (self->toggled_series);
  g_free (self);
}

/* The timeline's zoom follows the selection. The frame bars' does not, so it counts only if nothing is
 * selected. Returns: the time that a picture shows; empty for the selection. */
static FgRange
choose_view (const FgShownViews *self, FgPictureKind kind)
{
  if (kind == FG_PICTURE_TIMELINE)
    return self->timeline_view;
  return self->request.scope->selection->kind == FG_SELECTION_ALL ? self->capture_view : (FgRange){ 0, 0 };
}

/* @file_name: its ending picks the format. Returns: (transfer full) (nullable): the file. */
GBytes *
fg_shown_views_draw (const FgShownViews *self, FgPictureKind kind, const char *file_name, GError **error)
{
  FgPictureOptions picture = { .kind = kind,
                               .frame_divisor = self->frame_divisor,
                               .view = choose_view (self, kind),
                               .track_states = self->track_states,
                               .toggled_series = self->toggled_series,
                               .table = self->table,
                               .emphasis = &self->emphasis };
  FgSheetOptions sheet = { .file_name = file_name, .source = self->caption, .is_dark = self->is_dark };

  return fg_picture_render (&self->request, &picture, &sheet, error);
}

/* Returns: (transfer full): such as "game-functions-120-180.csv". */
char *
fg_shown_views_suggest_name (const FgShownViews *self, const char *what, const char *extension)
{
  g_autofree char *stem = g_strndup (self->source_name, strcspn (self->source_name, "."));
  g_autofree char *range = fg_selection_dup_text (self->request.scope->selection);
  gboolean has_range = range[0] != '\0' && strlen (range) <= LONGEST_RANGE_IN_NAME;

  return g_strdup_printf ("%s-%s%s%s.%s", stem, what, has_range ? "-" : "", has_range ? range : "",
                          extension);
}
