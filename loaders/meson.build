# Each folder sees only the headers of the folders that it names as dependencies.
subdir('io')
subdir('read')
subdir('formats')
subdir('load')

loaders_dep = declare_dependency(dependencies: load_dep)
