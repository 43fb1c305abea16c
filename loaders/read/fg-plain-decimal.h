/* A fast path for numbers such as -12.345, which are nearly all that a log holds. strtod() is several
 * times slower. */
#pragma once

#include <float.h>
#include <glib.h>

#define FG_PLAIN_DECIMAL_MAX_DIGITS 19

/* Digits up to 2^53 and a power of ten up to 10^22 are exact doubles, so one division rounds as strtod()
 * does, unless the processor rounds twice.
 * Returns: whether @text was such a number. If not, it may still be one of another form. */
static inline gboolean
fg_plain_decimal_parse (const char *text, gsize length, char mark, double *value)
{
  static const double powers[FG_PLAIN_DECIMAL_MAX_DIGITS + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  };
  gsize sign = length > 0 && text[0] == '-' ? 1 : 0;
  gsize mark_at = length;
  guint64 digits = 0;

  for (gsize i = sign; i < length; i++)
    {
      guint digit = (guint) (guchar) text[i] - '0';

      if (digit <= 9)
        digits = digits * 10 + digit;
      else if (text[i] == mark && mark_at == length)
        mark_at = i;
      else
        return FALSE;
    }

  gsize n_digits = length - sign - (mark_at < length ? 1 : 0);
  if (FLT_EVAL_METHOD != 0 || n_digits == 0 || n_digits > FG_PLAIN_DECIMAL_MAX_DIGITS
      || digits > G_GUINT64_CONSTANT (1) << DBL_MANT_DIG)
    return FALSE;

  double magnitude = (double) digits / powers[mark_at < length ? length - mark_at - 1 : 0];
  *value = sign > 0 ? -magnitude : magnitude;
  return TRUE;
}
