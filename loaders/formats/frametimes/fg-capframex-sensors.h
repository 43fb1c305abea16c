/* The hardware readings of one CapFrameX run. */
#pragma once

#include "fg-frame-placer.h"
#include "fg-json.h"

typedef struct _FgCxSensors FgCxSensors;

gboolean fg_cx_is_measured (const GArray *values);
void fg_cx_read_numbers (FgJson *json, GArray *numbers);

FgCxSensors *fg_cx_sensors_new (void);
void fg_cx_sensors_free (FgCxSensors *self);
gboolean fg_cx_sensors_read (FgCxSensors *self, FgJson *json);
void fg_cx_sensors_read_old (FgCxSensors *self, FgJson *json);
void fg_cx_sensors_feed (FgCxSensors *self, const FgFramePlacer *run);
