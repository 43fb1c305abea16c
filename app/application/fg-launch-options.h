/* The window's command line. */
#pragma once

#include "fg-view-spec.h"

/* Starts as all zeros. */
typedef struct
{
  FgViewSpec *spec; /* (nullable) until the options have been parsed */
  GStrv files;      /* (nullable) */
  gboolean show_demo;
  gboolean follows;
  gboolean is_study;
  gboolean show_version;
} FgLaunchOptions;

gboolean fg_launch_options_parse (FgLaunchOptions *self, const char *const *arguments, GError **error);
void fg_launch_options_clear (FgLaunchOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgLaunchOptions, fg_launch_options_clear)
