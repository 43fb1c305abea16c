#include "fg-palette.h"

/* In degrees: from yellow to pink, and how far the functions of one group spread. */
#define FIRST_HUE 52
#define LAST_HUE 325
#define GROUP_HUES 64

/* Returns: (transfer none) */
const FgPalette *
fg_palette_get (gboolean is_dark, gboolean is_high_contrast)
{
  static const FgPalette palettes[2][2] = {
    {
        { 0xffffff,
          0xf3f3f3,
          0xe1e1e1,
          0x2e2e2e,
          0x666666,
          0x1c71d8,
          { 0x7b93ad, 0xc66a00, 0xa51d2d },
          FALSE,
          0xd0b0ff },
        { 0xffffff,
          0xe8e8e8,
          0x949494,
          0x000000,
          0x2b2b2b,
          0x1a5fb4,
          { 0x4b6581, 0xa85700, 0x8a0f1f },
          FALSE,
          0xc79bff },
    },
    {
        { 0x1e1e1e,
          0x2b2b2b,
          0x3a3a3a,
          0xf0f0f0,
          0xa8a8a8,
          0x78aeed,
          { 0x5b7491, 0xffbe4d, 0xff7b72 },
          TRUE,
          0xc8a8f8 },
        { 0x1e1e1e,
          0x383838,
          0x7a7a7a,
          0xffffff,
          0xe0e0e0,
          0x99c1f1,
          { 0x8ea8c6, 0xffc966, 0xff938b },
          TRUE,
          0xffffff },
    },
  };

  return &palettes[is_dark != FALSE][is_high_contrast != FALSE];
}

/* Returns: the colour that is @share of the way from @from to @to. */
FgColor
fg_color_mix (FgColor from, FgColor to, double share)
{
  FgColor mixed = 0;

  for (guint shift = 0; shift < 24; shift += 8)
    mixed |= (FgColor) ((from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share + 0.5) << shift;
  return mixed;
}

/* FNV-1a: GLib's hash may change, and a function must keep its colour from run to run. */
static guint32
hash_text (const char *text)
{
  guint32 hash = 2166136261U;

  for (; *text != '\0'; text++)
    hash = (hash ^ (guint8) *text) * 16777619U;
  return hash ^ hash >> 15;
}

/* @hue: in degrees. @low and @high: the weakest and the strongest channel. */
static FgColor
make_color (guint hue, guint low, guint high)
{
  static const guint offsets[] = { 300, 180, 60 }; /* red, green, blue */
  FgColor color = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++)
    {
      int angle = (int) ((hue + offsets[i]) % 360);
      int fall = CLAMP (MIN (angle, 240 - angle), 0, 60);

      color = color << 8 | (high - (high - low) * (guint) fall / 60);
    }
  return color;
}

/* Returns: a light colour, with a hue near its group's. None is grey, orange or red, which have meanings. */
FgColor
fg_color_for_symbol (const FgSymbol *symbol)
{
  guint32 own = hash_text (symbol->name);
  guint32 shared = symbol->group != NULL ? hash_text (symbol->group) : own >> 16;
  guint hue = FIRST_HUE + shared % (LAST_HUE - FIRST_HUE - GROUP_HUES) + own % GROUP_HUES;
  guint shade = (own >> 8) % 3;

  return make_color (hue, 0x9c + 12 * shade, 0xdc + 9 * shade);
}
