<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.mg.dsl.feature">
    <category name="org.mg"/>
  </feature>
  <category-def name="org.mg" label="Mountain Goat"/>
</site>
