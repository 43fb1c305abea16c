#include "fg-source-listing.h"

#include "fg-line-times.h"

static void
add_place (FgSourceListing *self, const FgLineTime *time)
{
  const FgSourceLine *line = fg_profile_get_source_line (self->scope->profile, time->detail);

  if (line != NULL)
    g_array_append_vals (self->places, &(FgSourcePlace){ time->symbol, line->file, line->line }, 1);
}

/* With no stack of lines, it is the line with the most self time, or else where the function begins. */
static void
find_places (FgSourceListing *self, guint32 symbol, const GArray *times)
{
  const FgProfile *profile = self->scope->profile;
  g_autoptr (GArray) stack = fg_line_times_find_costliest_stack (self->scope, symbol);

  for (guint i = 0; i < stack->len; i++)
    add_place (self, &g_array_index (stack, FgLineTime, i));
  for (guint i = 0; i < times->len && self->places->len == 0; i++)
    if (g_array_index (times, FgLineTime, i).symbol == symbol)
      add_place (self, &g_array_index (times, FgLineTime, i));

  const FgSymbol *function = &profile->symbols[symbol];
  if (self->places->len > 0 || function->file == NULL)
    return;

  const FgSourceLine *first = function->line == 0 ? fg_profile_find_first_line (profile, symbol) : NULL;
  FgSourcePlace start = { symbol, function->file, first != NULL ? first->line : function->line };
  g_array_append_val (self->places, start);
}

/* Functions that share a line may call each other, so their times cannot be added. The line shows the
 * function of @place, or else the one with the most self time. */
static void
keep_times_of_file (FgSourceListing *self, const FgSourcePlace *place, const GArray *times)
{
  for (guint i = 0; i < times->len; i++)
    {
      const FgLineTime *time = &g_array_index (times, FgLineTime, i);
      const FgSourceLine *line = fg_profile_get_source_line (self->scope->profile, time->detail);

      if (line == NULL || line->line == 0 || !g_str_equal (line->file, place->file))
        continue;
      if (time->symbol == place->symbol
          || (time->symbol == line->symbol
              && !g_hash_table_contains (self->times, GUINT_TO_POINTER (line->line))))
        g_hash_table_insert (self->times, GUINT_TO_POINTER (line->line), g_memdup2 (time, sizeof *time));
    }
}

/* @shown is 0 for the function's own file, 1 for its caller's, and so on. @recording: (nullable)
 * Returns: (transfer full) */
FgSourceListing *
fg_source_listing_new (const FgScope *scope, guint32 symbol, guint shown, const char *const *folder_uris,
                       GFile *recording)
{
  FgSourceListing *self = g_new (FgSourceListing, 1);
  g_autoptr (GArray) times = fg_line_times_measure (scope);

  *self = (FgSourceListing){ .scope = fg_scope_ref (scope),
                             .places = g_array_new (FALSE, FALSE, sizeof (FgSourcePlace)),
                             .times = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  if (symbol != FG_NONE)
    find_places (self, symbol, times);
  if (self->places->len == 0)
    return self;
  self->shown = MIN (shown, self->places->len - 1);

  const FgSourcePlace *place = &g_array_index (self->places, FgSourcePlace, self->shown);
  keep_times_of_file (self, place, times);
  self->source = fg_source_file_read (place->file, folder_uris, recording, &self->error);
  return self;
}

void
fg_source_listing_free (FgSourceListing *self)
{
  fg_scope_unref (self->scope);
  g_array_unref (self->places);
  g_hash_table_unref (self->times);
  g_clear_pointer (&self->source, fg_source_file_free);
  g_clear_error (&self->error);
  g_free (self);
}

/* Returns: the focused function, or else the cause of the selection's worst hitch, or else FG_NONE. */
guint32
fg_document_find_subject (FgDocument *document)
{
  const FgScope *scope = fg_document_get_scope (document);
  const FgOverview *overview = fg_document_get_overview (document);
  const FgHitch *worst = NULL;

  if (fg_document_get_focus (document) != FG_NONE || overview == NULL)
    return fg_document_get_focus (document);
  for (guint i = 0; i < overview->hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (overview->hitches, FgHitch, i);
      const FgFrame *frame = &scope->frames->frames[hitch->frame];
      gint64 middle_ns = frame->start_ns + (frame->end_ns - frame->start_ns) / 2;

      if (fg_selection_touches (scope->selection, middle_ns, middle_ns)
          && (worst == NULL || hitch->excess_ns > worst->excess_ns))
        worst = hitch;
    }
  return worst != NULL ? fg_cause_get_symbol (&worst->cause, scope->profile) : FG_NONE;
}
