<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.forager</groupId>
    <artifactId>forager</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>forager-compat</artifactId>
  <packaging>pom</packaging>
  <description>
    Other people's clients and servers against bin/forager. Each module has its peer's own class path.
    Run with: mvn -f compat verify
  </description>

  <modules>
    <module>../test-servers</module>
    <module>support</module>
    <module>hive2-client</module>
    <module>hive3-client</module>
    <module>hive4-client</module>
    <module>hive2-jdbc</module>
    <module>hive4-jdbc</module>
    <module>hive-sql</module>
    <module>spark</module>
    <module>spark-functions</module>
    <module>spark-golden</module>
    <module>spark-connector</module>
    <module>operations</module>
    <module>console</module>
    <module>manual</module>
    <module>upgrade</module>
    <module>kerberos</module>
    <module>../s3</module>
    <module>s3</module>
    <module>differential</module>
  </modules>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.forager</groupId>
        <artifactId>forager-compat-support</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>
            -Xmx2g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Duser.timezone=UTC -Dfile.encoding=UTF-8
            --add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED
            --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
            --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
            --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED
            --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
            --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
          </argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <workingDirectory>${project.build.directory}</workingDirectory>
          <environmentVariables>
            <!-- These servers live for seconds, too short for the optimizing compiler to pay. -->
            <FORAGER_JAVA_OPTS>-XX:TieredStopAtLevel=1</FORAGER_JAVA_OPTS>
            <LC_ALL>C.UTF-8</LC_ALL>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
          <systemPropertyVariables>
            <forager.launcher>${project.basedir}/../../bin/forager</forager.launcher>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
