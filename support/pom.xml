<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gearloop</groupId>
    <artifactId>parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>support</artifactId>
  <name>Gearloop support</name>
  <description>Plumbing that the host and the bundled plugins share. Not public API.</description>

  <properties>
    <gearloop.module>dev.gearloop.support</gearloop.module>
  </properties>

  <dependencies>
    <!-- Provided, so that a plugin which bundles this jar still gets Jackson from the host. -->
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- For Spelling alone, which no plugin uses. -->
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.15.0</version>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
