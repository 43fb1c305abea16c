/* Share and Copy Summary, for the profile, comparison or study of the current tab. */
#pragma once

#include "fg-action-binder.h"

void fg_share_actions_install (FgActionBinder *binder);
