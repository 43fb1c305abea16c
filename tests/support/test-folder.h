/* A temporary working folder. G_TEST_OPTION_ISOLATE_DIRS would do, but for what it leaks. */
#pragma once

void test_enter_new_folder (void);
void test_remove_folder (void);
