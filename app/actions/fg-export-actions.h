/* The actions that export the current document. */
#pragma once

#include "fg-action-binder.h"

/* Runs on a worker. An error's message names the file. */
typedef gboolean (*FgExportFunc) (gpointer data, GFile *target, GError **error);

void fg_export_actions_install (FgActionBinder *binder);
void fg_export_in_background (GtkWindow *window, GFile *target, FgExportFunc write, gpointer data,
                              GDestroyNotify free_data);
void fg_export_with_message (GtkWindow *window, GFile *target, const char *success, FgExportFunc write,
                             gpointer data, GDestroyNotify free_data);
char *fg_export_dup_name (GFile *file);
