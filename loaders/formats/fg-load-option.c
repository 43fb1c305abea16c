#include "fg-load-option.h"

#include <glib/gi18n.h>

#define LARGEST_NUMBER 1e12

static gboolean
check_number (const FgLoadOption *option, const char *text, GError **error)
{
  char *end = NULL;
  double number = g_ascii_strtod (text, &end);

  if (end != text && *end == '\0' && number > 0 && number < LARGEST_NUMBER)
    return TRUE;

  g_autofree char *flag = g_strconcat ("--", option->id, NULL);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s takes a number above 0, not “%s”"),
               flag, text);
  return FALSE;
}

/* Finds what is wrong with @text whatever the file. The error is G_OPTION_ERROR_BAD_VALUE. */
gboolean
fg_load_option_check (const FgLoadOption *option, const char *text, GError **error)
{
  if (option->kind == FG_LOAD_OPTION_NUMBER && !check_number (option, text, error))
    return FALSE;
  return option->check == NULL || option->check (text, error);
}
