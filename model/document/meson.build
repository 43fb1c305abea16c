# The state behind a tab, and the background jobs that keep its results current.
document_deps = [export_dep]
document_lib = static_library('fg-document',
  'fg-document-commands.c',
  'fg-document-compare.c',
  'fg-document-history.c',
  'fg-document-progress.c',
  'fg-document-properties.c',
  'fg-document-table.c',
  'fg-document-view.c',
  'fg-document.c',
  'fg-highlight.c',
  'fg-job.c',
  'fg-overview.c',
  'fg-selection-results.c',
  'fg-source-listing.c',
  c_args: strict_args,
  dependencies: document_deps,
)
document_dep = declare_dependency(link_with: document_lib, include_directories: '.', dependencies: document_deps)
