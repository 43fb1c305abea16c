#include "fg-table-picture.h"

#include "fg-report-write.h"

#define MARGIN 8
#define COLUMN_GAP 20
#define INDENT 10
#define ROW_SPACING 1.3
/* Longer texts may be cut. A figure never is. */
#define WIDEST_TEXT 280

static double
measure_column (FgCanvas *canvas, const FgReportTable *table, guint index)
{
  g_autofree char *heading =
      fg_report_column_dup_heading (&g_array_index (table->columns, FgReportColumn, index));
  double width = fg_canvas_measure (canvas, heading);

  for (guint i = 0; i < table->rows->len; i++)
    {
      const FgReportRow *row = &g_array_index (table->rows, FgReportRow, i);

      width = fmax (width,
                    fg_canvas_measure (canvas, row->cells[index]) + (index == 0 ? row->depth * INDENT : 0));
    }
  return fmin (ceil (width) + 2, WIDEST_TEXT);
}

/* @box: that of the heading */
static void
paint_column (FgCanvas *canvas, const FgReportTable *table, guint index, FgBox box)
{
  const FgReportColumn *column = &g_array_index (table->columns, FgReportColumn, index);
  g_autofree char *heading = fg_report_column_dup_heading (column);
  FgAlign align = column->is_figure && index > 0 ? FG_ALIGN_END : FG_ALIGN_START;

  fg_canvas_write (canvas, heading, box, align, canvas->palette->dim_text);
  for (guint i = 0; i < table->rows->len; i++)
    {
      const FgReportRow *row = &g_array_index (table->rows, FgReportRow, i);
      double indent = index == 0 ? fmin (row->depth * INDENT, box.width / 2) : 0;
      FgBox cell = { box.x + indent, box.y + (i + 1) * box.height, box.width - indent, box.height };
      double used = fg_canvas_write (canvas, row->cells[index], cell, align, canvas->palette->text) + MARGIN;

      if (index == 0 && row->place != NULL && used + fg_canvas_measure (canvas, row->place) < cell.width)
        fg_canvas_write (canvas, row->place, (FgBox){ cell.x + used, cell.y, cell.width - used, cell.height },
                         align, canvas->palette->dim_text);
    }
}

/* The names get what the other columns leave. Last columns that do not fit are left out. */
static void
paint_table (FgCanvas *canvas, gconstpointer data)
{
  const FgReportTable *table = data;
  double row_height = floor (canvas->height / (table->rows->len + 1));
  double right = canvas->width - MARGIN;
  double room = right - MARGIN - measure_column (canvas, table, 0);
  guint n_shown = 1;

  for (; n_shown < table->columns->len; n_shown++)
    {
      room -= measure_column (canvas, table, n_shown) + COLUMN_GAP;
      if (room < 0)
        break;
    }
  for (guint i = n_shown - 1; i > 0; i--)
    {
      double width = measure_column (canvas, table, i);

      paint_column (canvas, table, i, (FgBox){ right - width, 0, width, row_height });
      right -= width + COLUMN_GAP;
    }
  paint_column (canvas, table, 0, (FgBox){ MARGIN, 0, right - MARGIN, row_height });
  for (guint i = 1; i <= table->rows->len + 1; i++)
    fg_canvas_fill (canvas, (FgBox){ MARGIN, i * row_height - 1, canvas->width - 2 * MARGIN, 1 },
                    canvas->palette->grid);
}

/* Returns: (transfer full) (nullable): the file. */
GBytes *
fg_table_picture_draw (const FgReportTable *table, const FgSheetOptions *options, GError **error)
{
  g_autoptr (FgSheet) sheet = fg_sheet_new (options);
  g_autofree char *left_out = fg_report_dup_left_out (table->n_left_out);

  fg_sheet_add_band (sheet, (table->rows->len + 1) * ceil (ROW_SPACING * fg_sheet_get_row_height (sheet)),
                     paint_table, table);
  if (table->n_left_out > 0)
    fg_sheet_add_key (sheet, FG_KEY_NONE, 0, left_out);
  for (guint i = 0; i < table->remarks->len; i++)
    fg_sheet_add_key (sheet, FG_KEY_NONE, 0, g_ptr_array_index (table->remarks, i));
  return fg_sheet_encode (sheet, table->title, error);
}
