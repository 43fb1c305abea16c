/* One reading of a source, on a worker thread. Its signals come on the main thread, and none comes after it
 * has been cancelled:
 *   "updated" (GPtrArray *profiles)                   a pipe or a followed file has grown
 *   "finished" (FgLoadResult *result, GError *error)  one of the two is NULL
 * A folder of captures is not read: it gives G_IO_ERROR_IS_DIRECTORY. */
#pragma once

#include "fg-view-load.h"

typedef enum
{
  FG_READ_ONCE,
  FG_READ_PIPE,   /* with updates, until the pipe is closed */
  FG_READ_FOLLOW, /* with updates, until the file is cut, replaced or deleted */
} FgReadMode;

/* It owns all that it points to. */
typedef struct
{
  GPtrArray *profiles; /* (element-type FgProfile) */
  FgScope *scope;      /* what to show first */
  FgViewSpec *spec;    /* what was asked for, with the remembered load options that were used */
  GPtrArray *inputs;   /* (nullable) (element-type GFile): all that was read; NULL in an update */

  GError *ignored_options_error;       /* (nullable): why @scope is the whole first run instead */
  const FgLoadOption *ignored_setting; /* (nullable): an option whose remembered file could not be used */
  GError *ignored_setting_error;       /* (nullable): why not */
} FgLoadResult;

#define FG_TYPE_LOAD_JOB (fg_load_job_get_type ())
G_DECLARE_FINAL_TYPE (FgLoadJob, fg_load_job, FG, LOAD_JOB, GObject)

FgLoadJob *fg_load_job_start (FgSource *source, const FgViewSpec *spec, FgNameCheck check, FgReadMode mode);
void fg_load_job_abandon (FgLoadJob *self);
const char *fg_load_job_get_name (FgLoadJob *self);
double fg_load_job_get_progress (FgLoadJob *self);
GPtrArray *fg_load_job_dup_option_files (FgLoadJob *self);
FgLoadResult *fg_load_job_make_result (FgLoadJob *self, GPtrArray *profiles);

void fg_load_result_free (FgLoadResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgLoadResult, fg_load_result_free)
