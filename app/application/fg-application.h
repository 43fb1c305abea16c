#pragma once

#include <adwaita.h>

#define FG_TYPE_APPLICATION (fg_application_get_type ())
G_DECLARE_FINAL_TYPE (FgApplication, fg_application, FG, APPLICATION, AdwApplication)

GApplication *fg_application_new (void);
