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
    <file>demo-frame-times.json.gz</file>
    <file alias="demo.cprh">cprh/gig.cprh</file>
    <file alias="demo-mods/cet_functions.csv" compressed="true">redprofiler/capture-a/cet_functions.csv</file>
    <file alias="demo-mods/cet_mods.csv" compressed="true">redprofiler/capture-a/cet_mods.csv</file>
    <file alias="demo-mods/files.csv" compressed="true">redprofiler/capture-a/files.csv</file>
    <file alias="demo-mods/frames.csv" compressed="true">redprofiler/capture-a/frames.csv</file>
    <file alias="demo-mods/functions.csv" compressed="true">redprofiler/capture-a/functions.csv</file>
    <file alias="demo-mods/memory.csv" compressed="true">redprofiler/capture-a/memory.csv</file>
    <file alias="demo-mods/memory_classes.csv" compressed="true">redprofiler/capture-a/memory_classes.csv</file>
    <file alias="demo-mods/mods.csv" compressed="true">redprofiler/capture-a/mods.csv</file>
    <file alias="demo-mods/natives.csv" compressed="true">redprofiler/capture-a/natives.csv</file>
    <file alias="demo-mods/spikes.csv" compressed="true">redprofiler/capture-a/spikes.csv</file>
    <file alias="demo-mods/summary.txt" compressed="true">redprofiler/capture-a/summary.txt</file>
    <file alias="demo-mods/timeline.csv" compressed="true">redprofiler/capture-a/timeline.csv</file>
    <file alias="icons/scalable/apps/org.frameglass.Frameglass.svg">icons/org.frameglass.Frameglass.svg</file>
  </gresource>
</gresources>
