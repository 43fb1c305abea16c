# Each folder sees only the headers of the folders that it names as dependencies.
subdir('paint')
subdir('common')
subdir('plots')
subdir('table')
subdir('sidebar')
subdir('inspector')

widgets_dep = declare_dependency(dependencies: [table_view_dep, sidebar_dep, inspector_dep])
