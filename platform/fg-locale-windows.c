#include "fg-locale.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <wchar.h>
#include <windows.h>

/* bindtextdomain() takes the system's code page, which cannot spell every folder. */
void
fg_locale_bind_translations (const char *folder)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (folder, -1, NULL, NULL, NULL);

  wbindtextdomain (GETTEXT_PACKAGE, wide);
}

/* Some versions of gettext ignore setlocale() here, and go by the environment alone. */
void
fg_locale_stop_translations (void)
{
  g_setenv ("LANGUAGE", "C", TRUE);
  (void) setlocale (LC_MESSAGES, "C");
  (void) setlocale (LC_NUMERIC, "C");
}

/* It is a setting of its own: Switzerland has a decimal point, and semicolons between cells. */
char
fg_locale_get_list_separator (void)
{
  char decimal_mark = localeconv ()->decimal_point[0];
  wchar_t setting[8] = { 0 };

  if (g_strcmp0 (setlocale (LC_NUMERIC, NULL), "C") != 0)
    GetLocaleInfoEx (LOCALE_NAME_USER_DEFAULT, LOCALE_SLIST, setting, G_N_ELEMENTS (setting));
  if (wcslen (setting) == 1 && wcschr (L",;|\t", setting[0]) != NULL && (char) setting[0] != decimal_mark)
    return (char) setting[0];
  return decimal_mark == ',' ? ';' : ',';
}
