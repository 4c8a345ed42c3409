<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mortise</groupId>
    <artifactId>mortise</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>vm-core</artifactId>
  <description>Class loading, execution, threads, natives and the embedding API.</description>

  <properties>
    <!-- Or LeakTest would take the host heap's fresh pages for a leak. -->
    <settled.heap>-Xms256m -Xmn85m -XX:+AlwaysPreTouch</settled.heap>
    <test.jvm.flags>${settled.heap}</test.jvm.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mortise</groupId>
      <artifactId>vm-sync</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-util</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- mvn verify -Psoak: a hundred VMs in turn. -->
    <profile>
      <id>soak</id>
      <properties>
        <test.jvm.flags>${settled.heap} -XX:TieredStopAtLevel=1 -Dleak.vms=100</test.jvm.flags>
      </properties>
    </profile>
  </profiles>
</project>
