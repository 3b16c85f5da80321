<?xml version="1.0" encoding="UTF-8"?>
<!-- It has no parent itself, so that a plugin inherits none of Gearloop's own checks. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.gearloop</groupId>
  <artifactId>plugin-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>${project.artifactId}</name>

  <properties>
    <gearloop.version>0.2.0</gearloop.version>
    <!-- A host with an older API refuses the jar, and says why. -->
    <gearloop.apiVersion>1.1</gearloop.apiVersion>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <profiles>
    <profile>
      <!-- For the projects below this POM, and not for the POM itself. -->
      <id>plugin</id>
      <activation>
        <file>
          <exists>src/main</exists>
        </file>
      </activation>

      <repositories>
        <repository>
          <!-- Where gearloop new puts the artifacts. -->
          <id>gearloop</id>
          <url>${project.baseUri}.mvn/repository</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
        </repository>
      </repositories>

      <dependencies>
        <!-- The host brings the API, Jackson and JSpecify. Every other library goes into the jar. -->
        <dependency>
          <groupId>dev.gearloop</groupId>
          <artifactId>api</artifactId>
          <version>${gearloop.version}</version>
          <scope>provided</scope>
        </dependency>
        <dependency>
          <groupId>dev.gearloop</groupId>
          <artifactId>harness-stub</artifactId>
          <version>${gearloop.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-nop</artifactId>
          <version>2.0.20</version>
          <scope>test</scope>
        </dependency>
      </dependencies>

      <build>
        <finalName>${project.artifactId}</finalName>
        <plugins>
          <plugin>
            <artifactId>maven-resources-plugin</artifactId>
            <version>3.5.0</version>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <version>3.16.0</version>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <version>3.5.6</version>
          </plugin>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <version>3.5.1</version>
            <configuration>
              <!-- Otherwise a second build shades the already shaded jar. -->
              <forceCreation>true</forceCreation>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <version>3.6.2</version>
            <executions>
              <execution>
                <goals>
                  <goal>shade</goal>
                </goals>
                <configuration>
                  <createDependencyReducedPom>false</createDependencyReducedPom>
                  <filters>
                    <filter>
                      <!-- A library's signature does not hold for the merged jar. -->
                      <artifact>*:*</artifact>
                      <excludes>
                        <exclude>META-INF/*.SF</exclude>
                        <exclude>META-INF/*.RSA</exclude>
                        <exclude>META-INF/*.DSA</exclude>
                        <exclude>META-INF/*.EC</exclude>
                        <exclude>**/module-info.class</exclude>
                      </excludes>
                    </filter>
                  </filters>
                  <transformers>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                      <manifestEntries>
                        <Gearloop-Api-Version>${gearloop.apiVersion}</Gearloop-Api-Version>
                        <Implementation-Version>${project.version}</Implementation-Version>
                        <Multi-Release>true</Multi-Release>
                      </manifestEntries>
                    </transformer>
                  </transformers>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <!-- Runs the *IT tests, which load the packaged jar. -->
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.5.6</version>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
