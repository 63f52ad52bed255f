<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.forager</groupId>
    <artifactId>forager</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>forager-pipelines</artifactId>
  <description>Plans and runs updates of materialized views and streaming tables.</description>

  <dependencies>
    <dependency>
      <groupId>io.forager</groupId>
      <artifactId>forager-sql-frontend</artifactId>
    </dependency>
    <dependency>
      <groupId>io.forager</groupId>
      <artifactId>forager-metastore-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.forager</groupId>
      <artifactId>forager-test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
