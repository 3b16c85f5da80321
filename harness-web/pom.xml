<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gearloop</groupId>
    <artifactId>parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>harness-web</artifactId>
  <name>Gearloop page</name>
  <description>The page and its server. Not public API.</description>

  <properties>
    <gearloop.module>dev.gearloop.web</gearloop.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gearloop</groupId>
      <artifactId>harness-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>0.33.0</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-tables</artifactId>
      <version>0.33.0</version>
    </dependency>
    <dependency>
      <!-- The page's view library. package.json names the same version, for its types. -->
      <groupId>org.webjars.npm</groupId>
      <artifactId>preact</artifactId>
      <version>10.28.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
