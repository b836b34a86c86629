<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mg</groupId>
    <artifactId>org.mg.parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.mg.dsl.ide</artifactId>
  <description>The language server.</description>

  <dependencies>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.codegen</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.charts</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- Diagnostics link to this page. -->
      <resource>
        <directory>../docs</directory>
        <targetPath>org/mg/dsl/ide</targetPath>
        <includes>
          <include>errors.md</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
