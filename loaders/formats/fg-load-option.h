/* A choice that the user can make about how a file is read. The command line and the window build their
 * controls from these descriptions. */
#pragma once

#include <glib.h>

typedef enum
{
  FG_LOAD_OPTION_NUMBER, /* above 0, with "." as its decimal point */
  FG_LOAD_OPTION_FILE,   /* in FgLoadOptions.values, a URI */
  FG_LOAD_OPTION_TEXT,
} FgLoadOptionKind;

/* Text for people is marked with N_(): translate it where it is shown. */
typedef struct
{
  const char *id; /* the command-line option's name, without the dashes */
  FgLoadOptionKind kind;
  const char *help;
  const char *placeholder;
  gboolean (*check) (const char *text, GError **error); /* (nullable): what the kind alone does not test */

  /* For the window */
  const char *action;        /* asks for the value; without "win." */
  const char *label;         /* of the button or menu item for @action */
  const char *forget_action; /* (nullable): clears the value */
  const char *forget_label;  /* (nullable) */
  const char *setting;       /* (nullable): the GSettings key that remembers it: a double, or else a string */
  const char *dialog_title;
  const char *prompt; /* (nullable): a file chooser has none */
} FgLoadOption;

gboolean fg_load_option_check (const FgLoadOption *option, const char *text, GError **error);
