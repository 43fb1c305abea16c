foreach name : ['catalogues', 'output']
  test('po-' + name, python, args: ['-B', files('test_' + name + '.py')], depends: [cli_exe, translations],
       env: manual_env, protocol: 'tap', suite: 'po', timeout: 120)
endforeach
if has_x11_tests
  test('po-window', python, args: ['-B', files('test_window.py')], depends: [window_exe, cli_exe, schemas, translations],
       env: {'FG_PROGRAM_DIR': meson.project_build_root() / 'app'}, protocol: 'tap', suite: ['po', 'ui'], timeout: 300)
endif
