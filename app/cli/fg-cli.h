/* One run of the command line: what was asked, and the steps that its commands share. */
#pragma once

#include "fg-study.h"
#include "fg-table-kind.h"
#include "fg-table-writer.h"
#include "fg-terminal.h"
#include "fg-view-spec.h"

typedef enum
{
  FG_EXIT_DONE = 0,
  FG_EXIT_FAILED = 1, /* input unreadable, or output unwritable */
  FG_EXIT_USAGE = 2,
  FG_EXIT_GATE = 3, /* something is slower than --fail-over allows */
} FgExitStatus;

typedef struct
{
  FgViewSpec *spec;
  char *command;
  GStrv files;
  char *format;
  char *output;
  gboolean show_version;

  /* compare */
  gboolean has_to;
  GStrv new_files;
  char *table;
  char *base_range;
  char *fail_over;
  gboolean gate_failed;

  /* runs */
  gboolean grouped;
  gboolean drop_run_number;
  gboolean label_by_folder;
  char *baseline;
  char *by;
  GStrv labels;
  GStrv excluded;

  /* render */
  char *width;
  gboolean is_dark;

  FgTableStyle style;
  GPtrArray *inputs;   /* (element-type GFile): what has been read */
  GPtrArray *warnings; /* (element-type utf8) */
  GHashTable *notes;   /* those of the warnings that are only notes */
} FgCli;

gboolean fg_cli_parse (FgCli *self, const char *const *arguments, GError **error);
void fg_cli_clear (FgCli *self);

GPtrArray *fg_cli_load (FgCli *self, const char *file, GError **error);
FgScope *fg_cli_make_scope (FgCli *self, const FgViewSpec *spec, const char *file, const GPtrArray *profiles,
                            FgNameCheck check, GError **error);
void fg_cli_warn_of_scope (FgCli *self, const FgViewSpec *spec, const char *file, const FgScope *scope);
FgStudy *fg_cli_load_study (FgCli *self, gboolean fills_in, GError **error);
gboolean fg_cli_open (FgCli *self, const char *file, FgTableRequest *request, GError **error);
void fg_cli_print_warnings (FgCli *self);
gboolean fg_cli_write_bytes (FgCli *self, GBytes *bytes, GError **error);
gboolean fg_cli_write_table (FgCli *self, const FgTable *table, GError **error);
char *fg_cli_dup_bare_name (const char *file);
void fg_cli_name_file (GError **error, const char *file);

gboolean fg_cli_compare (FgCli *self, GError **error);
gboolean fg_cli_export (FgCli *self, GError **error);
gboolean fg_cli_render (FgCli *self, GError **error);
gboolean fg_cli_report (FgCli *self, GError **error);
gboolean fg_cli_study_runs (FgCli *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgCli, fg_cli_clear)
