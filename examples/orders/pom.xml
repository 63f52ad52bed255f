<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>orders</artifactId>
  <version>1</version>
  <description>A program of its own that uses Forager's artifacts. The profiles show it in other company.</description>

  <properties>
    <forager.version>0.1.0-SNAPSHOT</forager.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>alone</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.forager</groupId>
          <artifactId>forager-sql-frontend</artifactId>
          <version>${forager.version}</version>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <!-- Goes with "alone". -->
      <id>spring-boot</id>
      <dependencies>
        <!-- For embedded mode. -->
        <dependency>
          <groupId>io.forager</groupId>
          <artifactId>forager-metastore-server</artifactId>
          <version>${forager.version}</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.springframework.boot</groupId>
            <artifactId>spring-boot-maven-plugin</artifactId>
            <version>4.2.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>repackage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Hive and Spark have their own Parquet, ORC and Hadoop, so these two take the relocated jar. -->
    <profile>
      <id>beside-hive</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.hive</groupId>
          <artifactId>hive-exec</artifactId>
          <version>2.3.10</version>
          <exclusions>
            <exclusion>
              <groupId>org.apache.calcite</groupId>
              <artifactId>*</artifactId>
            </exclusion>
            <exclusion>
              <groupId>org.pentaho</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>io.forager</groupId>
          <artifactId>forager-jdbc</artifactId>
          <version>${forager.version}</version>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>beside-spark</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-hive_2.13</artifactId>
          <version>4.3.0</version>
        </dependency>
        <dependency>
          <groupId>io.forager</groupId>
          <artifactId>forager-jdbc</artifactId>
          <version>${forager.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
