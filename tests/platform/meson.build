# What only Windows does. The other suites cover the Unix files.
if not is_windows
  subdir_done()
endif

child_lib = static_library('fg-test-child', 'windows-child.c',
  c_args: '-DPROGRAM_FOLDER="@0@"'.format(meson.project_build_root() / 'app'),
  dependencies: support_dep,
)
windows_tests = []
foreach name : ['console', 'files', 'shell']
  windows_tests += executable('test-windows-' + name, 'test-windows-' + name + '.c',
    link_with: child_lib, dependencies: support_dep)
  test('windows-' + name, windows_tests[-1], depends: [cli_exe, window_exe, schemas, translations],
    protocol: 'tap', env: test_env, suite: 'windows', timeout: 120)
endforeach
alias_target('windows-check', cli_exe, window_exe, windows_tests)
