<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/frameglass/Frameglass">
    <file>fg-capture-bar.ui</file>
    <file>fg-compare-bar.ui</file>
    <file>fg-headline.ui</file>
    <file>fg-search-bar.ui</file>
    <file alias="gtk/help-overlay.ui">fg-shortcuts.ui</file>
    <file>fg-source-pane.ui</file>
    <file>fg-status-bar.ui</file>
    <file>fg-study-view.ui</file>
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
    <file>demo-sources/Game.hx</file>
    <file>demo-sources/Main.hx</file>
    <file>demo-sources/ai/Director.hx</file>
    <file>demo-sources/ai/NavMesh.hx</file>
    <file>demo-sources/ai/PathFinder.hx</file>
    <file>demo-sources/audio/Mixer.hx</file>
    <file>demo-sources/engine/App.hx</file>
    <file>demo-sources/engine/Cpu.hx</file>
    <file>demo-sources/engine/Script.hx</file>
    <file>demo-sources/fx/ParticleSystem.hx</file>
    <file>demo-sources/physics/PhysicsWorld.hx</file>
    <file>demo-sources/render/Renderer.hx</file>
    <file>demo-sources/render/SceneNode.hx</file>
    <file>demo-sources/save/SaveSystem.hx</file>
    <file>demo-sources/ui/Hud.hx</file>
    <file>demo-sources/world/LevelStreamer.hx</file>
    <file>demo-sources/world/World.hx</file>
    <file alias="icons/scalable/apps/org.frameglass.Frameglass.svg">icons/org.frameglass.Frameglass.svg</file>
  </gresource>
</gresources>
