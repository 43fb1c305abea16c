# Loading, following and reloading a source. It links no GTK.
session_deps = [common_dep]
session_lib = static_library('fg-session',
  'fg-load-job.c',
  'fg-run-labels.c',
  'fg-session-compare-files.c',
  'fg-session-compare.c',
  'fg-session-intake.c',
  'fg-session-load.c',
  'fg-session-ranges.c',
  'fg-session-study.c',
  'fg-session.c',
  'fg-settings.c',
  c_args: strict_args,
  dependencies: session_deps,
)
session_dep = declare_dependency(link_with: session_lib, include_directories: '.', dependencies: session_deps)
