# Bytes from files, folders and pipes, inflated and within the memory limit.
io_deps = [base_dep, zlib_dep]
io_lib = static_library('fg-io',
  'fg-decode.c',
  'fg-inflate.c',
  'fg-live-input.c',
  'fg-memory-limit.c',
  'fg-read-ahead.c',
  'fg-reader.c',
  'fg-source.c',
  c_args: strict_args,
  dependencies: io_deps,
)
io_dep = declare_dependency(link_with: io_lib, include_directories: '.', dependencies: io_deps)
