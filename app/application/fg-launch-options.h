/* The window's command line. */
#pragma once

#include "fg-request.h"

/* Starts as all zeros. */
typedef struct
{
  FgRequest request;
  GStrv files; /* (nullable) */
  gboolean show_demo;
  gboolean follows;
  gboolean show_version;
} FgLaunchOptions;

gboolean fg_launch_options_parse (FgLaunchOptions *self, const char *const *arguments, GError **error);
void fg_launch_options_clear (FgLaunchOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgLaunchOptions, fg_launch_options_clear)
