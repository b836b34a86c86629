<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mg</groupId>
    <artifactId>org.mg.parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.mg.runtime</artifactId>
  <description>Running code: native libraries and the reference interpreter.</description>

  <dependencies>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.codegen</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
