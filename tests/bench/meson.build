make_trace = executable('make-trace', 'make-trace.c', 'game-program.c', 'game-run.c')
executable('measure', 'measure.c', dependencies: [loaders_dep, paint_dep])

# The generator knows the right answers, so a small trace of its also tests the loader.
test('generated-trace',
  executable('test-generated-trace', 'test-generated-trace.c', dependencies: support_dep),
  args: [make_trace], protocol: 'tap', env: test_env, suite: 'loaders', timeout: 120)

# Short runs are too noisy for the slowdown target (docs/accuracy.md), so a few long ones test that.
foreach name, options : {
  'rates': ['--excuse-slowdowns'],
  'rates-of-long-runs': ['--only', 'compare', '--frames', '3600', '--seeds', '2'],
}
  test(name, python, args: ['-B', files('../../build-aux/rates'), meson.project_build_root(), '--tap', options],
    depends: [cli_exe, make_trace], protocol: 'tap', env: test_env, suite: 'bench', timeout: 300, priority: 2)
endforeach

test('score-hitches', python, args: ['-B', files('test_score_hitches.py'), cli_exe],
  protocol: 'tap', env: test_env, suite: 'bench', timeout: 300)

# The benchmark's other inputs must load cleanly, and hold as much as was asked for.
test('bench-inputs', python, args: ['-B', files('test_inputs.py'), cli_exe],
  protocol: 'tap', env: test_env, suite: 'bench', timeout: 300)
