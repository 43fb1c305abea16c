#include "fg-format.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-keywords.h"

/* @text: (nullable). @folded_part has been through g_utf8_casefold(). */
gboolean
fg_text_contains (const char *text, const char *folded_part)
{
  g_autofree char *folded = text != NULL ? g_utf8_casefold (text, -1) : NULL;

  return folded != NULL && strstr (folded, folded_part) != NULL;
}

static int
decimals_for_three_digits (double number)
{
  if (fabs (number) >= 99.95)
    return 0;
  return fabs (number) >= 9.995 ? 1 : 2;
}

/* Returns: (transfer full): three digits and a fitting unit, such as "16.7 ms". */
char *
fg_format_duration (double length_ns)
{
  static const struct
  {
    double from_ns, ns;
    const char *symbol;
  } units[] = { { 7200e9, 3600e9, "h" }, { 600e9, 60e9, "min" }, { 999.5e6, 1e9, "s" },
                { 999.5e3, 1e6, "ms" },  { 999.5, 1e3, "µs" },   { 0, 1, "ns" } };
  gsize i = 0;

  if (isnan (length_ns))
    return g_strdup ("–");
  if (length_ns == 0)
    return g_strdup ("0 ms");
  while (fabs (length_ns) < units[i].from_ns)
    i++;
  return g_strdup_printf ("%.*f %s", decimals_for_three_digits (length_ns / units[i].ns),
                          length_ns / units[i].ns, units[i].symbol);
}

/* Returns: (transfer full): a time, with enough digits to tell times @step_ns apart. */
char *
fg_format_instant (gint64 time_ns, gint64 step_ns)
{
  gboolean in_seconds = time_ns >= FG_SECOND || step_ns >= 100 * FG_MS;
  gint64 unit_ns = in_seconds ? FG_SECOND : FG_MS;
  int decimals = 0;

  for (gint64 digit_ns = unit_ns; digit_ns > MAX (step_ns, 1); digit_ns /= 10)
    decimals++;
  return g_strdup_printf ("%.*f %s", decimals, (double) time_ns / (double) unit_ns, in_seconds ? "s" : "ms");
}

static char *
format_plain (double number, int decimals, gboolean with_sign)
{
  /* A figure that is not zero must not look like it. */
  if (number != 0 && fabs (number) < 0.5 * pow (10, -decimals))
    decimals = MIN (9, 1 - (int) floor (log10 (fabs (number))));
  if (fabs (number) >= 1e15)
    return g_strdup_printf ("%.4g", number);
  return g_strdup_printf (with_sign && number != 0 ? "%+.*f" : "%.*f", decimals, number + 0.0);
}

/* Returns: (transfer full): @amount with its unit, scaled if that is bytes or milliseconds. */
char *
fg_format_amount (double amount, const char *unit)
{
  if (isnan (amount) || strcmp (unit, "ms") == 0)
    return fg_format_duration (amount * 1e6);
  if (strcmp (unit, "bytes") == 0 && fabs (amount) < 1e18)
    {
      g_autofree char *size = g_format_size_full ((guint64) llround (fabs (amount)), G_FORMAT_SIZE_IEC_UNITS);

      return g_strconcat (amount < 0 ? "-" : "", size, NULL);
    }

  g_autofree char *number =
      format_plain (amount, amount == round (amount) ? 0 : decimals_for_three_digits (amount), FALSE);
  return g_strconcat (number, unit[0] == '\0' || unit[0] == '%' ? "" : " ", fg_translate_keyword (unit),
                      NULL);
}

/* Returns: (transfer full): like fg_format_amount(), but short enough for an axis. */
char *
fg_format_axis_amount (double amount, const char *unit)
{
  static const char *const binary[] = { "B", "KiB", "MiB", "GiB", "TiB" };
  static const char *const decimal[] = { "", "k", "M", "G", "T" };
  gboolean is_bytes = strcmp (unit, "bytes") == 0;
  gsize step = 0;

  if (!is_bytes && fabs (amount) < 1e4 && strlen (unit) <= 4)
    return fg_format_amount (amount, unit);
  for (; fabs (amount) >= (is_bytes ? 1000 : 1e4) && step + 1 < G_N_ELEMENTS (binary); step++)
    amount /= is_bytes ? 1024 : 1000;

  g_autofree char *number =
      format_plain (amount, amount == round (amount) ? 0 : decimals_for_three_digits (amount), FALSE);
  return g_strconcat (number, is_bytes ? " " : "", is_bytes ? binary[step] : decimal[step], NULL);
}

/* Returns: (transfer full): @cell for display: rounded, escaped, and in the user's locale. */
char *
fg_format_cell (FgCell cell, const FgColumn *column)
{
  int decimals = strcmp (column->unit, "%") == 0 ? 1 : 2;

  if (cell.text != NULL)
    return fg_escape_controls (cell.text);
  if (isnan (cell.number))
    return g_strdup ("");
  if (column->kind != FG_COLUMN_NUMBER && column->kind != FG_COLUMN_CHANGE
      && cell.number == round (cell.number))
    decimals = 0;
  return format_plain (cell.number, decimals, column->kind == FG_COLUMN_CHANGE);
}

/* Returns: (transfer full): the column's title in the user's language, with its unit. */
char *
fg_format_heading (const FgColumn *column)
{
  const char *title = column->title[0] != '\0' ? _ (column->title) : "";
  g_autofree char *heading = column->unit[0] != '\0'
                                 ? g_strdup_printf ("%s (%s)", title, fg_translate_keyword (column->unit))
                                 : g_strdup (title);

  return fg_escape_controls (heading);
}

/* Returns: (transfer full): a time from the start as a player shows it: "2:11", or "1:02:11". */
char *
fg_format_clock (gint64 time_ns)
{
  guint64 seconds = (guint64) MAX (time_ns, 0) / FG_SECOND;
  guint hours = (guint) (seconds / 3600);
  guint minutes = (guint) (seconds / 60 % 60);

  if (hours > 0)
    return g_strdup_printf ("%u:%02u:%02u", hours, minutes, (guint) (seconds % 60));
  return g_strdup_printf ("%u:%02u", minutes, (guint) (seconds % 60));
}

/* Returns: (transfer full): such as "2:11", or "2:11.5" if @step_ns needs it. */
char *
fg_format_clock_tick (gint64 time_ns, gint64 step_ns)
{
  g_autofree char *clock = fg_format_clock (time_ns);
  int decimals = 0;

  for (gint64 digit_ns = FG_SECOND; digit_ns > MAX (step_ns, 1); digit_ns /= 10)
    decimals++;

  g_autofree char *fraction = g_strdup_printf ("%.*f", decimals, (double) (time_ns % FG_SECOND) / 1e9);
  return g_strconcat (clock, fraction + 1, NULL);
}
