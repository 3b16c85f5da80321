<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gearloop</groupId>
    <artifactId>parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>task-format</artifactId>
  <name>Gearloop task format</name>
  <description>How a scheduled task is written, for the scheduler and for its backup. Not public API.</description>

  <properties>
    <gearloop.module>dev.gearloop.taskformat</gearloop.module>
  </properties>

  <dependencies>
    <!-- Provided, so that a plugin which bundles this jar still gets the API and Jackson from the host. -->
    <dependency>
      <groupId>dev.gearloop</groupId>
      <artifactId>api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
