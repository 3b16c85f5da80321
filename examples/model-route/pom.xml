<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <!-- The parent brings the API and the stub, and packs the jar. -->
  <parent>
    <groupId>dev.gearloop</groupId>
    <artifactId>plugin-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../plugin-parent</relativePath>
  </parent>

  <groupId>example</groupId>
  <artifactId>model-route</artifactId>
  <version>1.0.0</version>
</project>
