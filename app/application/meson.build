# Start-up, the launch options and the resources.
application_deps = [window_dep]
application_lib = static_library('fg-application',
  'fg-application.c',
  'fg-launch-options.c',
  'fg-main-loop-trace.c',
  c_args: strict_args,
  dependencies: application_deps,
)
application_dep = declare_dependency(link_with: application_lib, include_directories: '.', dependencies: application_deps)

# The audio and mod demos are samples that the tests use too.
window_resources = gnome.compile_resources('fg-resources', 'frameglass.gresource.xml',
                                           source_dir: ['.', '../window', '../../widgets/inspector', '../../data', '../../tests/data'],
                                           c_name: 'fg')
