<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mg</groupId>
    <artifactId>org.mg.parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.mg.charts</artifactId>
  <description>Draws a program's pictures as SVG and PNG.</description>
</project>
