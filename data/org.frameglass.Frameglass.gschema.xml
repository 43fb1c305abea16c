<?xml version="1.0" encoding="UTF-8"?>
<!-- Users' settings must open in every later release: add keys, and never rename or retype one.
     A stored value that is out of its range gives the default. -->
<schemalist>
  <schema id="org.frameglass.Frameglass" path="/org/frameglass/Frameglass/">
    <key name="tick-ns" type="d">
      <range min="0"/>
      <default>0.0</default>
      <summary>Nanoseconds in a tick of a Cantabile profile; 0 works it out from the file</summary>
    </key>
    <key name="table-columns" type="as">
      <default>[]</default>
      <summary>The columns that were shown or hidden, each as +PAGE/COLUMN or -PAGE/COLUMN</summary>
    </key>
    <key name="columns-uri" type="s">
      <default>''</default>
      <summary>A key file that names the columns of RedProfiler captures; empty goes by their headers</summary>
    </key>
    <key name="window-width" type="i">
      <range min="1" max="16384"/>
      <default>1280</default>
      <summary>The window's width</summary>
    </key>
    <key name="window-height" type="i">
      <range min="1" max="16384"/>
      <default>800</default>
      <summary>The window's height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="pane-shares" type="a{sd}">
      <default>{}</default>
      <summary>Where the user has put the dividers between panes, as shares of the room, by name</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark, or as the system is</summary>
    </key>
    <key name="source-folders" type="as">
      <default>[]</default>
      <summary>The URIs of the folders from which source files may be read, newest first</summary>
    </key>
    <key name="run-labels" type="as">
      <default>[]</default>
      <summary>The labels given to runs in studies, each as FINGERPRINT=LABEL, oldest first</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the profiles opened last, newest first</summary>
    </key>
  </schema>
</schemalist>
