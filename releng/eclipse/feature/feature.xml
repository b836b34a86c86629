<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.mg.dsl.feature" label="Mountain Goat" version="0.1.0" provider-name="Mountain Goat Workbench">
  <description>The editor, the compiler's views and the launcher for Mountain Goat, with the compiler itself.</description>
  <plugin id="org.mg.dsl.ui" version="0.0.0"/>
</feature>
