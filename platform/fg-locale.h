/* Translations, and the user's conventions for spreadsheets. */
#pragma once

#include <glib.h>

/* Tells gettext the @folder of the program's translations. */
void fg_locale_bind_translations (const char *folder);

/* From now on messages are in English, and numbers have a decimal point. */
void fg_locale_stop_translations (void);

/* Returns: what the user's spreadsheet takes between the cells of a CSV file. It is never the decimal mark.
 */
char fg_locale_get_list_separator (void);
