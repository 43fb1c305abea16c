# Tables, traces and sentences as bytes.
export_deps = [tables_dep]
export_lib = static_library('fg-export',
  'fg-answer-markup.c',
  'fg-answer.c',
  'fg-audio-text.c',
  'fg-capture-text.c',
  'fg-cause-text.c',
  'fg-compare-answer.c',
  'fg-cost-text.c',
  'fg-driver-text.c',
  'fg-episode-text.c',
  'fg-folded-writer.c',
  'fg-hitch-text.c',
  'fg-leak-text.c',
  'fg-study-text.c',
  'fg-table-writer.c',
  'fg-trace-writer.c',
  'fg-unique-names.c',
  c_args: strict_args,
  dependencies: export_deps,
)
export_dep = declare_dependency(link_with: export_lib, include_directories: '.', dependencies: export_deps)
