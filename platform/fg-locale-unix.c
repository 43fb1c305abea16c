#include "fg-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

void
fg_locale_bind_translations (const char *folder)
{
  bindtextdomain (GETTEXT_PACKAGE, folder);
}

void
fg_locale_stop_translations (void)
{
  (void) setlocale (LC_MESSAGES, "C");
  (void) setlocale (LC_NUMERIC, "C");
}

/* POSIX locales have no list separator, so it follows from the decimal mark. */
char
fg_locale_get_list_separator (void)
{
  return localeconv ()->decimal_point[0] == ',' ? ';' : ',';
}
