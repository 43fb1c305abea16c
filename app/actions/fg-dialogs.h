/* Questions and messages. The calls that newer GTK has replaced are all here. */
#pragma once

#include <adwaita.h>

/* Called only if the user accepts. The data is freed either way. */
typedef void (*FgFileFunc) (GtkWindow *parent, GFile *file, gpointer data);
typedef void (*FgTextFunc) (GtkWindow *parent, const char *text);

void fg_choose_file (GtkWindow *parent, GtkFileChooserAction action, const char *title,
                     const char *suggested_name, FgFileFunc on_chosen, gpointer data,
                     GDestroyNotify free_data);
void fg_ask_text (GtkWindow *parent, const char *heading, const char *body, const char *verb,
                  FgTextFunc on_answered);
void fg_show_failure (GtkWindow *parent, const char *heading, const char *body);
void fg_show_text (GtkWindow *parent, const char *heading, const char *text);
