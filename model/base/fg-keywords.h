/* Keywords are the words that Frameglass itself puts among a profile's data. Scripts read them, so
 * profiles and tables hold them in English, marked with NC_(), and they are translated only where they are
 * shown. */
#pragma once

#include <glib/gi18n.h>
#include <string.h>

/* GLib copies what it looks up to the stack, and a name from a profile can be of any length. */
#define FG_LONGEST_KEYWORD 64

static inline const char *
fg_translate_in_context (const char *context, const char *text)
{
  return strlen (text) <= FG_LONGEST_KEYWORD ? g_dpgettext2 (GETTEXT_PACKAGE, context, text) : text;
}

/* A verdict, layer, role, unit or the like. Returns: (transfer none): @text itself if it is none of ours. */
static inline const char *
fg_translate_keyword (const char *text)
{
  return fg_translate_in_context ("keyword", text);
}

/* The name that a loader gave to a thread, a table or the like; never a function's.
 * Returns: (transfer none): @text itself if it is none of ours. */
static inline const char *
fg_translate_name (const char *text)
{
  return fg_translate_in_context ("name", text);
}
