/* Reading a source as a view's description asks. */
#pragma once

#include "fg-load.h"
#include "fg-view-spec.h"

GPtrArray *fg_view_spec_load (const FgViewSpec *self, FgSource *source, FgLoadOptions options,
                              GError **error);
GPtrArray *fg_view_spec_dup_inputs (const FgViewSpec *self, FgSource *source);
gboolean fg_view_spec_counts_every_run (const FgViewSpec *self, const GPtrArray *profiles);

FgSource *fg_source_new_for_file_or_input (GFile *file);
void fg_inputs_add_standard_input (GPtrArray *inputs);
