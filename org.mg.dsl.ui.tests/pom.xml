<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mg</groupId>
    <artifactId>org.mg.eclipse</artifactId>
    <version>0.1.0</version>
    <relativePath>../releng/eclipse</relativePath>
  </parent>

  <artifactId>org.mg.dsl.ui.tests</artifactId>
  <packaging>eclipse-plugin</packaging>

  <properties>
    <embedded.groups>org.junit,org.opentest4j,org.assertj</embedded.groups>
    <!-- As in the other modules, NullAway leaves tests alone. -->
    <errorprone.options>-Xplugin:ErrorProne -XepOpt:NullAway:UnannotatedSubPackages=org.mg.dsl.ui.tests</errorprone.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <goals>
              <goal>compile</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
