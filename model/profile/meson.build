# A recording as a loader read it, and the builder that makes one.
profile_deps = [base_dep]
profile_lib = static_library('fg-profile',
  'fg-builder-finish.c',
  'fg-builder-nesting.c',
  'fg-builder-off-cpu.c',
  'fg-builder-samples.c',
  'fg-builder.c',
  'fg-derived-counters.c',
  'fg-event-series.c',
  'fg-flow.c',
  'fg-frame-rule.c',
  'fg-frame-set.c',
  'fg-frame-words.c',
  'fg-metric.c',
  'fg-off-cpu.c',
  'fg-profile.c',
  'fg-slice-mipmap.c',
  'fg-span-sums.c',
  'fg-track.c',
  c_args: strict_args,
  dependencies: profile_deps,
)
profile_dep = declare_dependency(link_with: profile_lib, include_directories: '.', dependencies: profile_deps)
