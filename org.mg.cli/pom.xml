<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.mg</groupId>
    <artifactId>org.mg.parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.mg.cli</artifactId>
  <description>mgc: arguments in, text out.</description>

  <dependencies>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.runtime</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.bytedeco</groupId>
          <artifactId>llvm</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.debug</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.mg</groupId>
      <artifactId>org.mg.dsl.ide</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <!-- One unsigned jar, because the JDK's start-up cache cannot hold signed ones. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/mgc.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
                <!-- The rest, 9 MB, is mostly NVIDIA's assembler, which only the tests use. -->
                <filter>
                  <artifact>org.jcuda:jcuda-natives</artifact>
                  <includes>
                    <include>lib/libJCudaDriver-*</include>
                  </includes>
                </filter>
                <!-- These hold native code for a dozen platforms. -->
                <filter>
                  <artifact>org.xerial.snappy:snappy-java</artifact>
                  <includes>
                    <include>**/*.class</include>
                    <include>org/xerial/snappy/VERSION</include>
                    <include>org/xerial/snappy/native/Linux/x86_64/*</include>
                    <include>org/xerial/snappy/native/Linux/aarch64/*</include>
                    <include>org/xerial/snappy/native/Windows/x86_64/*</include>
                    <include>org/xerial/snappy/native/Mac/aarch64/*</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>com.github.luben:zstd-jni</artifact>
                  <includes>
                    <include>com/**</include>
                    <include>linux/amd64/*</include>
                    <include>linux/aarch64/*</include>
                    <include>win/amd64/*</include>
                    <include>darwin/aarch64/*</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>plugin.properties</resource>
                </transformer>
                <!-- Each library's notice has to stay, and they share these names. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>org.mg.cli.Mgc</mainClass>
                  <manifestEntries>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
