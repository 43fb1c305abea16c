/* The runs that several files and folders hold, for the commands that take many. */
#pragma once

#include "fg-cli.h"

typedef struct
{
  const FgViewSpec *spec; /* borrowed, and only while the runs are read */
  GPtrArray *scopes;      /* (element-type FgScope) */
  GPtrArray *files;       /* (element-type utf8): where each came from */
} FgCliRuns;

gboolean fg_cli_runs_load (FgCliRuns *self, FgCli *cli, const FgViewSpec *spec, GStrv files, GError **error);
void fg_cli_runs_clear (FgCliRuns *self);

/* Defined in fg-cli-compare.c */
gboolean fg_cli_load_sides (FgCli *self, FgCliRuns *base, FgCliRuns *next, FgComparison *sides,
                            GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgCliRuns, fg_cli_runs_clear)
