<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mg</groupId>
    <artifactId>org.mg.parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.mg.tests</artifactId>
  <description>Whole-product tests.</description>

  <properties>
    <!-- Most of these tests wait for one clang at a time. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <!-- A stock Xtext host. -->
    <dependency>
      <groupId>org.eclipse.xtext</groupId>
      <artifactId>org.eclipse.xtext.builder.standalone</artifactId>
      <version>2.42.0</version>
      <scope>test</scope>
      <!-- Our own Xtext is newer. -->
      <exclusions>
        <exclusion>
          <groupId>org.eclipse.xtext</groupId>
          <artifactId>org.eclipse.xtext</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- ./dev mutate: changes the checker and the passes in small ways, and reports the changes that no test notices. -->
    <profile>
      <id>mutate</id>
      <properties>
        <targetClasses>org.mg.dsl.check.*,org.mg.dsl.shape.*,org.mg.codegen.passes.*</targetClasses>
        <!-- PIT runs each of these suites once more for every class, so only quick ones stand here. -->
        <targetTests>org.mg.dsl.check.*,org.mg.dsl.shape.*,org.mg.codegen.driver.PipelineTest,org.mg.codegen.passes.FusionTest,org.mg.codegen.passes.SimplifierTest,org.mg.codegen.passes.MeasuringTest</targetTests>
        <mutants.per.class>10</mutants.per.class>
      </properties>
      <!-- PIT mutates only direct dependencies. -->
      <dependencies>
        <dependency>
          <groupId>org.mg</groupId>
          <artifactId>org.mg.dsl</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.mg</groupId>
          <artifactId>org.mg.codegen</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <crossModule>true</crossModule>
              <additionalClasspathElements>
                <element>${project.basedir}/../org.mg.dsl/target/test-classes</element>
                <element>${project.basedir}/../org.mg.codegen/target/test-classes</element>
              </additionalClasspathElements>
              <jvmArgs>
                <arg>-XX:TieredStopAtLevel=1</arg>
                <arg>-Dmg.llvm=${llvm.home}</arg>
                <arg>-Dmg.checkout=${maven.multiModuleProjectDirectory}</arg>
              </jvmArgs>
              <features>
                <feature>+CLASSLIMIT(limit[${mutants.per.class}])</feature>
              </features>
              <!-- A fresh JVM starts Xtext and LLVM, which must not count as a hang. -->
              <timeoutConstant>60000</timeoutConstant>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
