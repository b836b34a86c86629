<settings xmlns="http://maven.apache.org/SETTINGS/1.2.0">
  <mirrors>
    <!-- Xtext's version ranges would otherwise send Maven to its snapshot repositories. -->
    <mirror>
      <id>central-only</id>
      <mirrorOf>external:*,!central</mirrorOf>
      <url>https://blocked.invalid/</url>
      <blocked>true</blocked>
    </mirror>
  </mirrors>
</settings>
