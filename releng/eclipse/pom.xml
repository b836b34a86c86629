<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mg</groupId>
    <artifactId>org.mg.parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <!-- A reactor of its own, so that building the compiler never loads Tycho. build.sh runs it. -->
  <artifactId>org.mg.eclipse</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>../../org.mg.dsl.ui</module>
    <module>../../org.mg.dsl.ui.tests</module>
    <module>feature</module>
    <module>site</module>
    <module>branding</module>
    <module>platform</module>
  </modules>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <tycho.version>5.0.2</tycho.version>
    <tycho.localArtifacts>ignore</tycho.localArtifacts>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <!-- javac compiles the bundles in place of Tycho's compiler, which cannot run Error Prone. -->
        <plugin>
          <groupId>org.eclipse.tycho</groupId>
          <artifactId>tycho-compiler-plugin</artifactId>
          <version>${tycho.version}</version>
          <executions>
            <execution>
              <id>default-compile</id>
              <phase>none</phase>
            </execution>
          </executions>
        </plugin>
        <!-- The groups that a bundle names in "embedded.groups" go in its lib/, where they cannot clash with a user's. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
          <executions>
            <execution>
              <phase>prepare-package</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeGroupIds>${embedded.groups}</includeGroupIds>
                <stripVersion>true</stripVersion>
                <outputDirectory>${project.build.directory}/embedded/lib</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.eclipse.tycho</groupId>
          <artifactId>tycho-packaging-plugin</artifactId>
          <version>${tycho.version}</version>
          <configuration>
            <additionalFileSets>
              <fileSet>
                <directory>${project.build.directory}/embedded</directory>
              </fileSet>
            </additionalFileSets>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-maven-plugin</artifactId>
        <version>${tycho.version}</version>
        <extensions>true</extensions>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <executionEnvironment>JavaSE-21</executionEnvironment>
          <target>
            <file>${maven.multiModuleProjectDirectory}/releng/eclipse/eclipse.target</file>
          </target>
          <environments>
            <environment>
              <os>linux</os>
              <ws>gtk</ws>
              <arch>x86_64</arch>
            </environment>
          </environments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
