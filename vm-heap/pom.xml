<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mortise</groupId>
    <artifactId>mortise</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>vm-heap</artifactId>
  <description>Raw memory, the object model, the collectors and safepoints.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The collectors' tests again, on the second collector. -->
          <execution>
            <id>semispace</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>**/gc/*Test.java</includes>
              <excludes>**/SemispaceTest.java</excludes>
              <excludedGroups>generational</excludedGroups>
              <reportNameSuffix>semispace</reportNameSuffix>
              <systemPropertyVariables>
                <collector>semispace</collector>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <!-- Field offsets again, on hosts with the other two headers that HotSpot has. -->
          <execution>
            <id>wide</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>**/FieldLayoutTest.java</includes>
              <reportNameSuffix>wide</reportNameSuffix>
              <argLine>${jdk.internal.opens} -XX:+UseSerialGC -XX:-UseCompressedOops -XX:-UseCompressedClassPointers -Xshare:off -Dheader=wide</argLine>
            </configuration>
          </execution>
          <execution>
            <id>compact</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>**/FieldLayoutTest.java</includes>
              <reportNameSuffix>compact</reportNameSuffix>
              <argLine>${jdk.internal.opens} -XX:+UseSerialGC -XX:+UseCompactObjectHeaders -Dheader=compact</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
