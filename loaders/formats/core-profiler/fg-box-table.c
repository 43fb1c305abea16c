#include "fg-box-table.h"

#include <math.h>
#include <string.h>

#define BAR "│"
/* Above any OCaml integer, even one of seconds counted in nanoseconds. */
#define MAX_VALUE 1e28

/* A table copied from a web page may have lost its line ends. Rows are found by counting bars, as an empty
 * cell can look like the space between two rows.
 * Returns: (transfer full) (nullable): its lines, or NULL if @line is no such table. */
GStrv
fg_box_split_lines (const char *line)
{
  if (!g_str_has_prefix (line, "┌") || strstr (line, BAR) == NULL)
    return NULL;

  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  const char *start = line;
  gsize n_row_bars = 2;
  gsize n_bars = 0;

  for (const char *at = line; *at != '\0';)
    {
      const char *character = at;

      at = g_utf8_next_char (at);
      n_row_bars += g_str_has_prefix (character, "┬") ? 1 : 0;
      n_bars += g_str_has_prefix (character, "│") ? 1 : 0;
      if (n_bars == n_row_bars || g_str_has_prefix (character, "┐") || g_str_has_prefix (character, "┤")
          || *at == '\0')
        {
          g_autofree char *piece = g_strndup (start, (gsize) (at - start));

          g_strv_builder_add (lines, g_strstrip (piece));
          start = at;
          n_bars = 0;
        }
    }
  return g_strv_builder_end (lines);
}

/* The first cell loses only its margins, because a name may wrap at a space. */
static GStrv
split_cells (const char *line)
{
  if (!g_str_has_prefix (line, BAR " ") || !g_str_has_suffix (line + strlen (BAR " "), " " BAR))
    return NULL;

  g_autofree char *inner = g_strndup (line + strlen (BAR " "), strlen (line) - 2 * strlen (BAR " "));
  GStrv cells = g_strsplit (inner, BAR, -1);

  if (cells[0] != NULL && g_str_has_suffix (cells[0], " "))
    cells[0][strlen (cells[0]) - 1] = '\0';
  for (gsize i = 1; cells[0] != NULL && cells[i] != NULL; i++)
    g_strstrip (cells[i]);
  return cells;
}

/* Returns: whether @line holds the headings of a known table, which @self then is. */
gboolean
fg_box_table_start (FgBoxTable *self, const char *line)
{
  static const char *const online[] = { "name", "count", "sum", "mean", "min", "max", "stdev", NULL };
  g_auto (GStrv) cells = split_cells (line);
  FgBoxKind kind;

  if (cells == NULL || cells[0] == NULL)
    return FALSE;
  g_strstrip (cells[0]);
  if (g_strv_equal ((const char *const *) cells, online))
    kind = FG_BOX_ONLINE;
  else if (strcmp (cells[0], "Name") == 0 && g_strv_contains ((const char *const *) cells, "Time/Run"))
    kind = FG_BOX_BENCH;
  else
    return FALSE;
  fg_box_table_clear (self);
  *self = (FgBoxTable){ kind, g_steal_pointer (&cells),
                        g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev), FALSE };
  return TRUE;
}

/* @line starts with a bar. */
void
fg_box_table_add_line (FgBoxTable *self, const char *line)
{
  GStrv cells = split_cells (line);

  if (cells != NULL && g_strv_length (cells) == g_strv_length (self->headings))
    g_ptr_array_add (self->rows, cells);
  else
    {
      self->is_damaged = TRUE;
      g_strfreev (cells);
    }
}

static gboolean
continues_name (const FgBoxTable *self, const GString *name, GStrv cells)
{
  for (gsize i = 1; cells[i] != NULL; i++)
    if (cells[i][0] != '\0')
      return FALSE;
  /* A benchmark's figures may all be too small to show, but only a name that fills its cell wraps. */
  return self->kind == FG_BOX_ONLINE || !g_str_has_suffix (name->str, "  ");
}

/* Joins wrapped names. */
void
fg_box_table_end (FgBoxTable *self)
{
  g_autoptr (GPtrArray) lines = self->rows;

  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (guint i = 0; i < lines->len;)
    {
      GStrv row = g_steal_pointer (&lines->pdata[i]);
      GString *name = g_string_new (row[0]);

      for (i++; i < lines->len && continues_name (self, name, lines->pdata[i]); i++)
        g_string_append (name, ((GStrv) lines->pdata[i])[0]);
      g_free (row[0]);
      row[0] = g_string_free (name, FALSE);
      g_strstrip (row[0]);
      g_ptr_array_add (self->rows, row);
    }
}

void
fg_box_table_clear (FgBoxTable *self)
{
  g_strfreev (self->headings);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  *self = (FgBoxTable){ 0 };
}

/* Reads "48_210.75ns", "-2.5kw", "6.6e6" or an empty cell. */
gboolean
fg_box_parse_number (const char *cell, FgBoxNumber *number)
{
  static const struct
  {
    const char *text;
    FgQuantity quantity;
    double scale;
  } suffixes[] = {
    { "", FG_QUANTITY_PLAIN, 1 },      { "e3", FG_QUANTITY_PLAIN, 1e3 },   { "e6", FG_QUANTITY_PLAIN, 1e6 },
    { "e9", FG_QUANTITY_PLAIN, 1e9 },  { "e12", FG_QUANTITY_PLAIN, 1e12 }, { "ns", FG_QUANTITY_TIME, 1 },
    { "us", FG_QUANTITY_TIME, 1e3 },   { "ms", FG_QUANTITY_TIME, 1e6 },    { "s", FG_QUANTITY_TIME, 1e9 },
    { "w", FG_QUANTITY_WORDS, 1 },     { "kw", FG_QUANTITY_WORDS, 1e3 },   { "Mw", FG_QUANTITY_WORDS, 1e6 },
    { "Gw", FG_QUANTITY_WORDS, 1e9 },  { "c", FG_QUANTITY_CYCLES, 1 },     { "kc", FG_QUANTITY_CYCLES, 1e3 },
    { "Mc", FG_QUANTITY_CYCLES, 1e6 }, { "Gc", FG_QUANTITY_CYCLES, 1e9 },  { "%", FG_QUANTITY_PERCENT, 1 },
  };
  const char *at = cell + (cell[0] == '-');
  double digits = 0;
  double divisor = 1;

  *number = (FgBoxNumber){ NAN, FG_QUANTITY_NONE, FALSE };
  if (!g_ascii_isdigit (*at))
    return cell[0] == '\0';
  for (; g_ascii_isdigit (*at) || *at == '_'; at++)
    if (*at != '_')
      digits = digits * 10 + (*at - '0');
  if (*at == '.')
    for (at++; g_ascii_isdigit (*at); at++)
      {
        digits = digits * 10 + (*at - '0');
        divisor *= 10;
      }
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (strcmp (at, suffixes[i].text) == 0)
      {
        /* Dividing last keeps whole numbers exact. */
        double value = digits * suffixes[i].scale / divisor;

        *number = (FgBoxNumber){ cell[0] == '-' ? -value : value, suffixes[i].quantity,
                                 strcmp (at, "s") == 0 && divisor < 10 };
        return value <= MAX_VALUE;
      }
  return FALSE;
}
