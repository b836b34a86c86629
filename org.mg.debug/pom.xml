<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mg</groupId>
    <artifactId>org.mg.parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.mg.debug</artifactId>
  <description>The debugger, its adapter for editors, and live values.</description>

  <dependencies>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.interpreter</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.charts</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j.debug</artifactId>
    </dependency>
  </dependencies>
</project>
