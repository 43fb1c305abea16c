/* The time that each driver took from the threads, in DPCs and interrupts. */
#pragma once

#include "fg-scope.h"

typedef struct
{
  double count;
  double total_ns;
  double max_ns;
} FgDriverCalls;

typedef struct
{
  FgDriverCalls dpcs;
  FgDriverCalls interrupts;
  const FgDriverCall *longest; /* of both kinds; it names the driver */
} FgDriverTime;

GArray *fg_drivers_measure (const FgScope *scope);
const char *fg_driver_get_purpose (const char *file_name);
