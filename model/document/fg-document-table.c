/* Which table a document shows, and how it is arranged. */
#include "fg-document-private.h"

/* Returns: (transfer full): the page that a profile opens on. Where functions are grouped in mods and files,
 * that is the tree. */
char *
fg_document_dup_first_page (const FgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    if (fg_symbol_is_container (&profile->symbols[i]))
      return g_strdup ("tree");
  if (profile->n_tracks > 0)
    return g_strdup ("functions");
  if (profile->frames->n_frames > 0 || profile->n_metrics > 0)
    return g_strdup ("stats");
  if (profile->n_counters > 0)
    return g_strdup ("counters");
  return profile->n_extras > 0 ? g_strconcat ("extra:", profile->extras[0].name, NULL) : g_strdup ("markers");
}

/* Returns: (transfer none): the table in view. */
const FgTableKind *
fg_document_get_table_kind (FgDocument *self)
{
  return self->kind;
}

/* Returns: (transfer none): the table in view by name; "extra:NAME" for one of the format's own. */
const char *
fg_document_get_page (FgDocument *self)
{
  return self->page;
}

/* Returns: (transfer none) */
const FgTableOptions *
fg_document_get_table_options (FgDocument *self)
{
  return &self->options;
}

/* Returns: (transfer full): what the table in view is made from, as it stands now. */
FgTableRequest
fg_document_dup_table_request (FgDocument *self)
{
  return (FgTableRequest){ fg_scope_ref (self->scope), fg_table_options_copy (&self->options),
                           fg_comparison_around (&self->comparison, self->scope) };
}

/* @page is a table's id, or "extra:NAME". One that names no table of this profile changes nothing. */
void
fg_document_set_page (FgDocument *self, const char *page)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && page != NULL);

  g_auto (GStrv) parts = g_strsplit (page, ":", 2);
  const FgTableKind *kind = parts[0] != NULL ? fg_table_kind_find (parts[0]) : NULL;
  if (kind == NULL)
    return;

  FgTableRequest request = { .scope = self->scope, .options.extra_name = parts[1] };
  if (kind->check != NULL && !kind->check (&request, NULL))
    return;

  const char *sort = g_hash_table_lookup (self->sorts, page);
  self->kind = kind;
  g_free (self->page);
  self->page = g_strjoinv (":", parts);
  g_free (self->options.extra_name);
  self->options.extra_name = g_strdup (parts[1]);
  g_free (self->options.sort_id);
  self->options.sort_ascending = sort != NULL && sort[0] == '+';
  self->options.sort_id = sort != NULL ? g_strdup (sort + self->options.sort_ascending) : NULL;
  fg_document_recompute (self, FG_CHANGE_TABLE);
}

/* Orders the table in view. @column_id: (nullable): NULL for its own order */
void
fg_document_set_sort (FgDocument *self, const char *column_id, gboolean ascending)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  char *sort = column_id != NULL ? g_strconcat (ascending ? "+" : "", column_id, NULL) : NULL;
  g_hash_table_insert (self->sorts, g_strdup (self->page), sort);
  fg_document_set_page (self, self->page);
}

static void
set_text_option (FgDocument *self, char **option, const char *text)
{
  if (g_strcmp0 (*option, text) == 0)
    return;
  g_free (*option);
  *option = g_strdup (text);
  fg_document_recompute (self, FG_CHANGE_TABLE);
}

/* @filter: (nullable) */
void
fg_document_set_filter (FgDocument *self, const char *filter)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  set_text_option (self, &self->options.filter, filter != NULL && filter[0] != '\0' ? filter : NULL);
}

/* @name: (nullable): the function whose callers, callees or calls are shown */
void
fg_document_set_function (FgDocument *self, const char *name)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  set_text_option (self, &self->options.function, name);
}

void
fg_document_set_direction (FgDocument *self, FgDirection direction)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && direction <= FG_CALLEES);

  if (self->options.direction == direction)
    return;
  self->options.direction = direction;
  fg_document_recompute (self, FG_CHANGE_TABLE);
}

void
fg_document_set_folds_recursion (FgDocument *self, gboolean folds)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  if (self->options.folds_recursion == folds)
    return;
  self->options.folds_recursion = folds;
  fg_document_recompute (self, FG_CHANGE_TABLE);
}

/* Returns: (transfer none): the value of the "direction" property and action. */
const char *
fg_direction_to_string (FgDirection direction)
{
  static const char *const names[] = {
    [FG_TOP_DOWN] = "top-down",
    [FG_BOTTOM_UP] = "bottom-up",
    [FG_CALLERS] = "callers",
    [FG_CALLEES] = "callees",
  };

  return names[direction];
}
