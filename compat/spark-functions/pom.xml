<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.forager</groupId>
    <artifactId>forager-compat</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>forager-compat-spark-functions</artifactId>
  <description>Random function calls and whole queries, answered by Spark and by the JDBC driver.</description>

  <dependencies>
    <dependency>
      <groupId>io.forager</groupId>
      <artifactId>forager-test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.forager</groupId>
      <artifactId>forager-compat-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Spark's own version, which the root pom would otherwise replace with the engine's. -->
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-hadoop</artifactId>
      <version>1.17.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
