test('windows-release', python, args: ['-B', files('test_windows_release.py')], protocol: 'tap', suite: 'install')

if not has_x11_tests
  subdir_done()
endif

foreach name : ['double_click', 'installed_files']
  test(name, python, args: ['-B', files('test_' + name + '.py')], depends: [window_exe, cli_exe],
       env: {'FG_PROGRAM_DIR': meson.project_build_root() / 'app', 'PYTHONPATH': meson.project_source_root() / 'tests/ui'},
       protocol: 'tap', suite: 'install', timeout: 300, priority: 1)
endforeach
