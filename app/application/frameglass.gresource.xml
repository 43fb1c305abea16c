<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/frameglass/Frameglass">
    <file>fg-capture-bar.ui</file>
    <file>fg-headline.ui</file>
    <file>fg-search-bar.ui</file>
    <file alias="gtk/help-overlay.ui">fg-shortcuts.ui</file>
    <file>fg-status-bar.ui</file>
    <file>fg-tab.ui</file>
    <file>fg-window.ui</file>
    <file>fg-workspace.ui</file>
    <file>style.css</file>
    <file>demo.dump.gz</file>
    <file alias="icons/scalable/apps/org.frameglass.Frameglass.svg">icons/org.frameglass.Frameglass.svg</file>
  </gresource>
</gresources>
