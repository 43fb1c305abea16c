#include "fg-source-listing.h"

#include "fg-line-times.h"

static void
add_place (FgSourceListing *self, const FgLineTime *time)
{
  const FgSourceLine *line = fg_profile_get_source_line (self->scope->profile, time->detail);

  if (line != NULL)
    g_array_append_vals (self->places, &(FgSourcePlace){ time->symbol, line->file, line->line }, 1);
}

/* Returns: (transfer full) */
static FgScope *
dup_searched_scope (const FgScope *scope, gssize frame)
{
  if (frame < 0)
    return fg_scope_ref (scope);
  return fg_scope_with_selection (scope,
                                  fg_selection_new_frames (scope->frames, (gsize) frame, (gsize) frame));
}

/* With no stack of lines, it is the line with the most self time, or else where the function begins. */
static void
find_places (FgSourceListing *self, const FgSourceQuery *query, const GArray *times)
{
  const FgProfile *profile = self->scope->profile;
  guint32 symbol = query->symbol;
  guint32 source_line = query->source_line;
  g_autoptr (FgScope) searched = dup_searched_scope (self->scope, query->hitch_frame);
  g_autoptr (GArray) stack = fg_line_times_find_costliest_stack (searched, symbol, source_line);

  for (guint i = 0; i < stack->len; i++)
    add_place (self, &g_array_index (stack, FgLineTime, i));
  if (self->places->len == 0 && source_line < profile->n_source_lines)
    {
      const FgSourceLine *line = &profile->source_lines[source_line];

      g_array_append_vals (self->places, &(FgSourcePlace){ symbol, line->file, line->line }, 1);
    }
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

/* @recording: (nullable)
 * Returns: (transfer full) */
FgSourceListing *
fg_source_listing_new (const FgScope *scope, const FgSourceQuery *query, const char *const *folder_uris,
                       GFile *recording)
{
  FgSourceListing *self = g_new (FgSourceListing, 1);
  g_autoptr (GArray) times = fg_line_times_measure (scope);

  *self = (FgSourceListing){ .scope = fg_scope_ref (scope),
                             .places = g_array_new (FALSE, FALSE, sizeof (FgSourcePlace)),
                             .times = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  if (query->symbol != FG_NONE)
    find_places (self, query, times);
  if (self->places->len == 0)
    return self;
  self->shown = MIN (query->shown, self->places->len - 1);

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

/* Returns: the focused function, or else the one that the headline is about, or else FG_NONE. */
guint32
fg_document_find_subject (FgDocument *document)
{
  const FgResults *results = fg_document_get_results (document);

  if (fg_document_get_focus (document) != FG_NONE || results == NULL)
    return fg_document_get_focus (document);
  return results->answer->symbol;
}
