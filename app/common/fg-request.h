/* The options that both programs take, and how they become a scope. */
#pragma once

#include "fg-load.h"
#include "fg-scope.h"

/* Starts as all zeros, and owns what it points to. */
typedef struct
{
  char *frames;
  char *time;
  GStrv between;
  char *frame_by;
  char *budget;
  char *layer;
  GStrv tracks;
  char *profile;
  GStrv hidden;
  GStrv collapsed;
  char *tick;
  char *columns;
  char *max_memory;
  gboolean inverted;
  gboolean folds_recursion;
  char *callers;
  char *callees;
  char *calls;
  gboolean is_of_many_runs; /* then fg_request_check_names() is the caller's to do, for them all */
} FgRequest;

GOptionGroup *fg_request_new_option_group (FgRequest *self);
GStrv fg_request_spread_arguments (const char *const *arguments);
gboolean fg_request_check (const FgRequest *self, GError **error);
gboolean fg_request_check_names (const FgRequest *self, const GPtrArray *scopes, GError **error);
FgScope *fg_request_make_scope (const FgRequest *self, const GPtrArray *profiles, GError **error);
GPtrArray *fg_request_load (const FgRequest *self, FgSource *source, FgLoadOptions options, GError **error);
gboolean fg_request_counts_every_run (const FgRequest *self, const GPtrArray *profiles);
GPtrArray *fg_request_dup_inputs (const FgRequest *self, FgSource *source);
FgRequest fg_request_copy (const FgRequest *self);
void fg_request_clear (FgRequest *self);

gboolean fg_parse_positive (const char *option, const char *text, double *number, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgRequest, fg_request_clear)
