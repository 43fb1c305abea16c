/* Questions and messages. All the dialog calls that newer GTK deprecates are in this one file. */
#pragma once

#include <adwaita.h>

typedef enum
{
  FG_CHOOSE_FILE,
  FG_CHOOSE_FILES,
  FG_CHOOSE_FOLDER,
  FG_CHOOSE_FOLDERS,
  FG_CHOOSE_FILE_TO_SAVE,
} FgFileChoice;

/* These are called only if the user accepts. @files: (element-type GFile): one or more */
typedef void (*FgFilesFunc) (GtkWindow *parent, GListModel *files, gpointer data);
typedef void (*FgTextFunc) (GtkWindow *parent, const char *text, gconstpointer data);

void fg_choose_files (GtkWindow *parent, FgFileChoice choice, const char *title, const char *suggested_name,
                      FgFilesFunc on_chosen, gpointer data, GDestroyNotify free_data);
void fg_ask_text (GtkWindow *parent, const char *heading, const char *body, const char *verb,
                  FgTextFunc on_answered, gconstpointer data);
void fg_ask_text_suggesting (GtkWindow *parent, const char *heading, const char *body, const char *verb,
                             const char *suggestion, FgTextFunc on_answered, gconstpointer data);
void fg_show_failure (GtkWindow *parent, const char *heading, const char *body);
void fg_show_text (GtkWindow *parent, const char *heading, const char *text);
