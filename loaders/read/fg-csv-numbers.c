#include "fg-csv-numbers.h"

#include <math.h>
#include <string.h>

#include "fg-plain-decimal.h"

#define MAX_NUMBER_BYTES 64
#define DIGITS "0123456789"

static gsize
measure_group_mark (const char *text, char decimal_mark)
{
  if (*text == (decimal_mark == '.' ? ',' : '.') || *text == ' ' || *text == '\'')
    return 1;
  if ((guchar) *text < 0x80)
    return 0;

  gunichar character = g_utf8_get_char (text);
  gboolean is_mark = character == 0x00A0 || character == 0x202F || character == 0x2019;
  return is_mark ? (gsize) g_unichar_to_utf8 (character, NULL) : 0;
}

static double
parse_any_form (const char *text, char mark)
{
  char plain[MAX_NUMBER_BYTES];
  gsize sign = *text == '-' || *text == '+' ? 1 : 0;
  gsize lead = strspn (text + sign, DIGITS);
  gsize length = sign + lead;
  const char *rest = text + length;

  if ((lead == 0 && *rest != mark) || strlen (text) >= sizeof plain)
    return NAN;
  memcpy (plain, text, length);
  for (gsize gap = 0; (gap = measure_group_mark (rest, mark)) > 0; rest += gap + 3, length += 3)
    {
      if (lead > 3 || text[sign] == '0' || strspn (rest + gap, DIGITS) != 3)
        return NAN;
      memcpy (plain + length, rest + gap, 3);
    }
  if (*rest != mark && *rest != 'e' && *rest != 'E' && *rest != '\0')
    return NAN;
  g_strlcpy (plain + length, rest, sizeof plain - length);
  if (*rest == mark)
    plain[length] = '.';

  char *end = NULL;
  double value = g_ascii_strtod (plain, &end);
  return end != plain && *end == '\0' && isfinite (value) ? value : (double) NAN;
}

/* Returns: the value of @text if its decimal mark is @mark; NAN if it is then no number. */
static double
parse_with_mark (const char *text, char mark)
{
  double value = 0;

  return fg_plain_decimal_parse (text, strlen (text), mark, &value) ? value : parse_any_form (text, mark);
}

/* Returns: (transfer none) (nullable): the first point or comma. On such short cells a loop is faster than
 * strpbrk(). */
static const char *
find_mark (const char *text)
{
  for (; *text != '\0'; text++)
    if (*text == '.' || *text == ',')
      return text;
  return NULL;
}

/* Takes note of @text if it is a number with only one possible decimal mark. */
void
fg_number_style_learn (FgNumberStyle *self, const char *text)
{
  const char *mark = find_mark (text);

  if (mark == NULL || (*mark == '.' ? self->has_decimal_point : self->has_decimal_comma))
    return;

  gboolean fits_point = !isnan (parse_with_mark (text, '.'));
  gboolean fits_comma = !isnan (parse_with_mark (text, ','));
  self->has_decimal_point |= fits_point && !fits_comma && strchr (text, '.') != NULL;
  self->has_decimal_comma |= fits_comma && !fits_point && strchr (text, ',') != NULL;
}

/**
 * fg_number_style_parse:
 * @is_doubtful: (out): whether the mark could be either a decimal mark or a thousands separator
 *
 * Returns: the value, or NAN if @text is not a finite number
 */
double
fg_number_style_parse (const FgNumberStyle *self, const char *text, gboolean *is_doubtful)
{
  const char *mark = find_mark (text);

  *is_doubtful = FALSE;
  if (mark == NULL)
    return parse_with_mark (text, '.');

  double as_decimal = parse_with_mark (text, *mark);
  gboolean is_seen = *mark == '.' ? self->has_decimal_point : self->has_decimal_comma;
  gboolean is_other_seen = *mark == '.' ? self->has_decimal_comma : self->has_decimal_point;
  if (!isnan (as_decimal) && !is_other_seen && (is_seen || *mark == self->usual_mark))
    return as_decimal;

  double as_grouped = parse_with_mark (text, *mark == '.' ? ',' : '.');
  if (isnan (as_decimal) || isnan (as_grouped))
    return isnan (as_decimal) ? as_grouped : as_decimal;

  /* A spreadsheet that uses commas may have left a program's points as they were. */
  gboolean is_grouped = is_other_seen && !is_seen && (*mark == '.' || self->usual_mark == '.');
  *is_doubtful = !is_grouped || *mark == '.';
  return is_grouped ? as_grouped : as_decimal;
}
