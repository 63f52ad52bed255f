<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.forager</groupId>
    <artifactId>forager</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>forager-distribution</artifactId>
  <packaging>pom</packaging>
  <description>The tarball. distribution/check tries it, and the other packages, as a user would.</description>

  <!-- These only order the build. -->
  <dependencies>
    <dependency>
      <groupId>io.forager</groupId>
      <artifactId>forager-app</artifactId>
    </dependency>
    <dependency>
      <groupId>io.forager</groupId>
      <artifactId>forager-spark-connector</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>forager-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
              <descriptors>
                <descriptor>tarball.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
