<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.forager</groupId>
    <artifactId>forager</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>forager-jdbc</artifactId>
  <description>
    The JDBC driver and the Java API with their libraries relocated. The "standalone" jar holds Hadoop's client too.
  </description>

  <dependencies>
    <dependency>
      <groupId>io.forager</groupId>
      <artifactId>forager-sql-frontend</artifactId>
    </dependency>
    <!-- Only in the standalone jar, relocated, to keep a tool's console quiet. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would relocate the first one's result. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>standalone</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <shadedArtifactAttached>true</shadedArtifactAttached>
              <shadedClassifierName>standalone</shadedClassifierName>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <relocations combine.children="append">
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>io.forager.shaded.slf4j</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
          <execution>
            <id>library</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <promoteTransitiveDependencies>true</promoteTransitiveDependencies>
              <dependencyReducedPomLocation>${project.build.directory}/pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <!-- Hadoop names its classes on the wire, and native code names the codecs'. -->
                <excludes>
                  <exclude>org.apache.hadoop:*</exclude>
                  <exclude>org.slf4j:*</exclude>
                  <exclude>commons-logging:*</exclude>
                  <exclude>com.github.luben:*</exclude>
                  <exclude>org.xerial.snappy:*</exclude>
                  <exclude>at.yawk.lz4:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                  <exclude>com.google.code.findbugs:*</exclude>
                  <exclude>com.google.errorprone:*</exclude>
                  <exclude>javax.annotation:*</exclude>
                </excludes>
              </artifactSet>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
