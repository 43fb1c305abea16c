/* Files that users may take for a profile that Frameglass reads, and what to do with each. */
#pragma once

#include "fg-loader.h"

GError *fg_unsupported_name_container (const FgHead *head);
GError *fg_unsupported_name_by_signature (const FgHead *head);
GError *fg_unsupported_name_by_look (const FgHead *head);
