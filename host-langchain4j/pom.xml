<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gearloop</groupId>
    <artifactId>parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>host-langchain4j</artifactId>
  <name>Gearloop for LangChain4j</name>
  <description>The plugins' tools and hooks in a LangChain4j AI service.</description>

  <properties>
    <gearloop.module>dev.gearloop.langchain4j</gearloop.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gearloop</groupId>
      <artifactId>host-scheduler</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <version>1.24.0</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.gearloop</groupId>
      <artifactId>host</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.gearloop</groupId>
      <artifactId>host-postgres</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
