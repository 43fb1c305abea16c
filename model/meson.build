# Each folder sees only the headers of the folders that it names as dependencies.
subdir('base')
subdir('profile')
subdir('query')
subdir('analysis')
subdir('tables')
subdir('export')
subdir('report')
subdir('store')
subdir('document')

model_dep = declare_dependency(dependencies: [document_dep, report_dep, store_dep])
