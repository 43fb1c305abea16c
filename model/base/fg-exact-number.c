/* Prints numbers for files. printf() and strtod() would take most of the time of writing a large table, so
 * everyday magnitudes are converted with integers. */
#include <string.h>

#include "fg-format.h"

#define FEWEST_DIGITS 15
#define MOST_DIGITS 17
/* Between these, "%g" writes no exponent. */
#define SMALLEST_PLAIN 1e-4
#define LARGEST_PLAIN 1e14
/* For anything smaller, the power of five would not fit in 64 bits. */
#define SMALLEST_CONVERTED 1e-11
#define SIGNIFICAND_BITS 53

__extension__ typedef unsigned __int128 Wide;

static const guint64 powers_of_five[] = { 1,
                                          5,
                                          25,
                                          125,
                                          625,
                                          3125,
                                          15625,
                                          78125,
                                          390625,
                                          1953125,
                                          9765625,
                                          48828125,
                                          244140625,
                                          1220703125,
                                          6103515625,
                                          30517578125,
                                          152587890625,
                                          762939453125,
                                          3814697265625,
                                          19073486328125,
                                          95367431640625,
                                          476837158203125,
                                          2384185791015625,
                                          11920928955078125,
                                          59604644775390625,
                                          298023223876953125,
                                          1490116119384765625,
                                          7450580596923828125 };

/* @digits / 10^@n_decimals */
typedef struct
{
  guint64 digits;
  int n_decimals;
} Decimal;

/* Rounds @significand / 2^@n_bits to the decimals of @decimal. Returns: whether that reads back the same. */
static gboolean
round_to_decimals (guint64 significand, int n_bits, Decimal *decimal)
{
  guint64 last_place = powers_of_five[decimal->n_decimals]; /* one unit of @significand, as @scaled counts */
  Wide scaled = (Wide) significand * last_place;
  Wide one = (Wide) 1 << (n_bits - decimal->n_decimals);
  Wide rest = scaled & (one - 1);

  decimal->digits = (guint64) (scaled >> (n_bits - decimal->n_decimals));
  if (2 * rest > one || (2 * rest == one && decimal->digits % 2 == 1))
    {
      decimal->digits++;
      return 2 * (one - rest) < last_place;
    }
  /* Below a power of two, doubles lie twice as close together. */
  return (significand == G_GUINT64_CONSTANT (1) << (SIGNIFICAND_BITS - 1) ? 4 : 2) * rest < last_place;
}

static Decimal
find_shortest (double magnitude)
{
  static const double powers_of_ten[] = { 1e-10, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4,         1e-3, 1e-2,
                                          1e-1,  1e0,  1e1,  1e2,  1e3,  1e4,  1e5,          1e6,  1e7,
                                          1e8,   1e9,  1e10, 1e11, 1e12, 1e13, LARGEST_PLAIN };
  int exponent = 0;
  guint64 significand = (guint64) (frexp (magnitude, &exponent) * 0x1p53);
  int n_whole_digits = -10;

  for (gsize i = 0; magnitude >= powers_of_ten[i]; i++)
    n_whole_digits++;

  Decimal decimal = { 0, FEWEST_DIGITS - n_whole_digits };
  while (!round_to_decimals (significand, SIGNIFICAND_BITS - exponent, &decimal)
         && n_whole_digits + decimal.n_decimals < MOST_DIGITS)
    decimal.n_decimals++;
  return decimal;
}

static void
append_decimal (GString *out, Decimal decimal, gboolean is_negative)
{
  char text[32];
  char *start = text + sizeof text;

  for (; decimal.n_decimals >= 4 && decimal.digits % 10000 == 0; decimal.n_decimals -= 4)
    decimal.digits /= 10000;
  for (; decimal.n_decimals > 0 && decimal.digits % 10 == 0; decimal.n_decimals--)
    decimal.digits /= 10;
  for (int place = 0; decimal.digits > 0 || place <= decimal.n_decimals; place++, decimal.digits /= 10)
    {
      if (place > 0 && place == decimal.n_decimals)
        *--start = '.';
      *--start = (char) ('0' + decimal.digits % 10);
    }
  if (is_negative)
    *--start = '-';
  g_string_append_len (out, start, text + sizeof text - start);
}

/* For a number under 1, as "%g" writes it. */
static void
append_with_exponent (GString *out, Decimal decimal, gboolean is_negative)
{
  Decimal mantissa = { decimal.digits, 0 };

  for (guint64 rest = decimal.digits; rest >= 10; rest /= 10)
    mantissa.n_decimals++;

  int exponent = decimal.n_decimals - mantissa.n_decimals;
  append_decimal (out, mantissa, is_negative);
  g_string_append (out, exponent < 10 ? "e-0" : "e-");
  append_decimal (out, (Decimal){ (guint64) exponent, 0 }, FALSE);
}

/* Appends the fewest digits that read back as @number, with "." in every locale. */
void
fg_append_exact_number (GString *out, double number)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  double magnitude = fabs (number);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (magnitude < LARGEST_PLAIN && (magnitude >= SMALLEST_PLAIN || magnitude == 0))
    {
      Decimal whole = { (guint64) magnitude, 0 };

      append_decimal (out, (double) whole.digits == magnitude ? whole : find_shortest (magnitude),
                      number < 0);
      return;
    }
  if (magnitude >= SMALLEST_CONVERTED && magnitude < SMALLEST_PLAIN)
    {
      append_with_exponent (out, find_shortest (magnitude), number < 0);
      return;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, formats[i], number), NULL) == number)
      break;
  g_string_append (out, digits);
}
