/* Starts the real programs as Windows does: with one command line, and with handles. */
#pragma once

#include <glib.h>
#include <windows.h>

#define LOG_HEADER "Application,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents\n"
#define LOG_TEXT LOG_HEADER "game.exe,1,0x1,0.010,10\ngame.exe,1,0x1,0.030,20\n"

typedef struct
{
  DWORD status;
  char *out;
  char *err;
} Outcome;

void outcome_clear (Outcome *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)

/* Adds a test that runs in a new folder, which holds LOG_TEXT as "log.csv". */
void add_folder_test (const char *path, GTestFunc test);
void write_text (const char *path, const char *text);
char *read_text (const char *path);
HANDLE open_handle (const char *path, DWORD access, DWORD sharing, DWORD disposition);

char *dup_program_path (const char *name);
/* With no @out, the program is given no standard handles. */
PROCESS_INFORMATION start_line (const char *line, HANDLE in, HANDLE out, HANDLE err);
DWORD finish (PROCESS_INFORMATION process);
/* @input: the file to redirect standard input from */
Outcome run_line (const char *line, const char *input);
Outcome run_cli (const char *arguments, const char *input);

#define assert_contains(text, part)                                                                          \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (strstr (text, part) == NULL)                                                                         \
      g_assert_cmpstr (text, ==, part);                                                                      \
  }                                                                                                          \
  G_STMT_END
