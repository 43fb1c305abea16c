manual_env = cli_env
manual_env.set('FG_PROGRAM_DIR', meson.project_build_root() / 'app')
test('manual', python, args: ['-B', files('test_manual.py')], depends: cli_exe, env: manual_env,
     protocol: 'tap', suite: 'docs', timeout: 120)
