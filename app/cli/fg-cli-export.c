/* The commands whose output is no table: render and export. */
#include <glib/gi18n.h>

#include "fg-cli.h"
#include "fg-folded-writer.h"
#include "fg-image-export.h"
#include "fg-selection-text.h"
#include "fg-table-registry.h"
#include "fg-trace-writer.h"

/* The word after the command says what to make, and the file follows it. @kinds: (array zero-terminated) */
static gboolean
find_kind (const FgCli *self, const char *const *kinds, guint *kind, GError **error)
{
  g_autofree char *choices = g_strjoinv ("|", (GStrv) kinds);

  if (g_strv_length (self->files) == 2)
    for (*kind = 0; kinds[*kind] != NULL; (*kind)++)
      if (g_str_equal (kinds[*kind], self->files[0]))
        return TRUE;
  /* Translators: such as "export takes trace|folded, then one file" */
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("%s takes %s, then one file"), self->command, choices);
  return FALSE;
}

static gboolean
parse_width (const char *text, int *width, GError **error)
{
  gint64 number = 0;

  if (text != NULL
      && !g_ascii_string_to_signed (text, 10, FG_PICTURE_MIN_WIDTH, FG_PICTURE_MAX_WIDTH, &number, NULL))
    {
      g_set_error (error, FG_USAGE_ERROR, 0, _ ("--width takes a whole number from %d to %d, not “%s”"),
                   FG_PICTURE_MIN_WIDTH, FG_PICTURE_MAX_WIDTH, text);
      return FALSE;
    }
  *width = (int) number;
  return TRUE;
}

/* @bytes: (nullable): NULL if making them has set @error */
static gboolean
deliver (FgCli *self, GBytes *bytes, GError **error)
{
  if (bytes == NULL)
    fg_cli_name_file (error, self->files[1]);
  return bytes != NULL && fg_cli_write_bytes (self, bytes, error);
}

/* Stacks and pictures have no place for a remark, so it becomes a warning. */
static void
warn_of_coverage (FgCli *self, const FgScope *scope)
{
  FgCoverage coverage = fg_coverage_measure (scope);
  char *remark = fg_coverage_dup_remark (&coverage);

  if (remark != NULL)
    g_ptr_array_add (self->warnings, remark);
}

gboolean
fg_cli_render (FgCli *self, GError **error)
{
  static const char *const kinds[] = { [FG_PICTURE_TIMELINE] = "timeline",
                                       [FG_PICTURE_FLAME] = "flame",
                                       [FG_PICTURE_CHART] = "chart",
                                       [FG_PICTURE_HISTOGRAM] = "histogram",
                                       NULL };
  gboolean shows_calls = self->spec->table.function != NULL && self->spec->table.direction == FG_TOP_DOWN;
  FgPictureOptions options = { .table = shows_calls ? fg_table_kind_find ("calls") : NULL };
  FgSheetOptions sheet = { .file_name = self->output, .is_dark = self->is_dark };
  guint kind = 0;

  if (!find_kind (self, kinds, &kind, error) || !parse_width (self->width, &sheet.width, error))
    return FALSE;
  if (self->output == NULL)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0,
                           _ ("render needs -o, with a name that ends in .svg, .png or .pdf"));
      return FALSE;
    }
  options.kind = (FgPictureKind) kind;

  g_auto (FgTableRequest) request = { 0 };
  if (!fg_picture_check_name (self->output, error) || !fg_cli_open (self, self->files[1], &request, error))
    return FALSE;

  if (options.kind == FG_PICTURE_FLAME)
    warn_of_coverage (self, request.scope);

  g_autofree char *name = fg_cli_dup_bare_name (self->files[1]);
  g_autofree char *caption = fg_selection_dup_caption (request.scope->selection, request.scope->frames, name);
  sheet.source = caption;

  g_autoptr (GBytes) bytes = fg_picture_render (&request, &options, &sheet, error);
  return deliver (self, bytes, error);
}

gboolean
fg_cli_export (FgCli *self, GError **error)
{
  static const char *const kinds[] = { "trace", "folded", NULL };
  guint kind = 0;
  g_auto (FgTableRequest) request = { 0 };

  if (!find_kind (self, kinds, &kind, error) || !fg_cli_open (self, self->files[1], &request, error))
    return FALSE;

  if (kind != 0)
    warn_of_coverage (self, request.scope);

  g_autoptr (GBytes) bytes = kind == 0
                                 ? fg_write_trace (request.scope, error)
                                 : fg_write_folded (request.scope, request.options.folds_recursion, error);
  return deliver (self, bytes, error);
}
