<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.mortise</groupId>
  <artifactId>mortise</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Mortise</name>
  <description>A JVM written in Java whose locking is a plug-in.</description>

  <modules>
    <module>vm-heap</module>
    <module>vm-sync</module>
    <module>vm-core</module>
    <module>stress-tests</module>
    <module>vm-cli</module>
  </modules>

  <properties>
    <!-- The host JDK's internal packages that the VM uses, separated by white space. The flags of
         javac and of the tests, and the manifest of mortise.jar, are all derived from this list. -->
    <jdk.internal.packages>
      java.base/jdk.internal.misc
      java.base/jdk.internal.vm.annotation
    </jdk.internal.packages>

    <!-- Not "release": javac refuses to export internal packages with it. -->
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <maven.compiler.fork>true</maven.compiler.fork>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Equal sources give equal jars, so the launcher's start-up cache outlives a rebuild. -->
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>

    <!-- No invokedynamic for string concatenation: linking it slows the VM's start. -->
    <javac.flags>-XDstringConcat=inline -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1</javac.flags>
    <javac.check.flags>-nowarn</javac.check.flags>
    <javac.errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-(test-)?sources/.* -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</javac.errorprone>
    <format.mode>check</format.mode>
    <format.skip>false</format.skip>
    <test.jvm.flags/>

    <asm.version>9.11.1</asm.version>
    <jcstress.version>0.16</jcstress.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-bom</artifactId>
        <version>${asm.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <!-- Guice's own Guava calls sun.misc.Unsafe, which JDK 25 warns of. -->
      <dependency>
        <groupId>com.google.guava</groupId>
        <artifactId>guava</artifactId>
        <version>33.8.0-jre</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>2.0.19</version>
      </dependency>
      <dependency>
        <groupId>org.openjdk.jcstress</groupId>
        <artifactId>jcstress-core</artifactId>
        <version>${jcstress.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <!-- "classes" is Guice without its bundled ASM, which cannot read JDK 25's class files. -->
    <dependency>
      <groupId>com.google.inject</groupId>
      <artifactId>guice</artifactId>
      <version>7.0.0</version>
      <classifier>classes</classifier>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.6</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <!-- Maven may run on any JDK; it finds a JDK 25 for the compiler and the tests. -->
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>[25,26)</version>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <id>derive-jdk-flags</id>
            <phase>validate</phase>
            <goals>
              <goal>regex-properties</goal>
            </goals>
            <configuration>
              <regexPropertySettings>
                <regexPropertySetting>
                  <name>jdk.internal.manifest</name>
                  <value>${jdk.internal.packages}</value>
                  <regex>\s+</regex>
                  <replacement xml:space="preserve"> </replacement>
                  <failIfNoMatch>false</failIfNoMatch>
                </regexPropertySetting>
                <regexPropertySetting>
                  <name>jdk.internal.opens</name>
                  <value>${jdk.internal.packages}</value>
                  <regex>(\S+)\s*</regex>
                  <replacement xml:space="preserve">--add-opens=$1=ALL-UNNAMED </replacement>
                </regexPropertySetting>
                <regexPropertySetting>
                  <name>jdk.internal.exports</name>
                  <value>--add-exports=${jdk.internal.packages}=ALL-UNNAMED</value>
                  <regex>\s+</regex>
                  <replacement>=ALL-UNNAMED,--add-exports=</replacement>
                  <failIfNoMatch>false</failIfNoMatch>
                </regexPropertySetting>
                <regexPropertySetting>
                  <name>javac.flags.separated</name>
                  <value>${javac.flags} ${javac.check.flags}</value>
                  <regex>\s+(?=\S)</regex>
                  <replacement>,</replacement>
                </regexPropertySetting>
              </regexPropertySettings>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>${jdk.internal.exports},${javac.flags.separated}</compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>${jdk.internal.opens} --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -Dguice_bytecode_gen_option=DISABLED ${test.jvm.flags}</argLine>
          <forkedProcessTimeoutInSeconds>900</forkedProcessTimeoutInSeconds>
          <properties>
            <configurationParameters>
              jqwik.database = target/jqwik-database
              jqwik.reporting.onlyfailures = true
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
      <!-- Sources and Javadoc are made in the install phase, so that "mvn verify" does not wait for
           them. The usual installation would come before them, so it is moved behind. -->
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.3.1</version>
        <executions>
          <execution>
            <phase>install</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <executions>
          <execution>
            <phase>install</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <additionalOptions>${jdk.internal.exports}</additionalOptions>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              <doclint>none</doclint>
              <quiet>true</quiet>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
        <executions>
          <execution>
            <id>default-install</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>install-with-sources</id>
            <goals>
              <goal>install</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <inherited>false</inherited>
        <dependencies>
          <dependency>
            <groupId>com.google.googlejavaformat</groupId>
            <artifactId>google-java-format</artifactId>
            <version>1.37.0</version>
          </dependency>
        </dependencies>
        <executions>
          <!-- Not Spotless: it runs on Maven's JDK, which may be too old to parse Java 25. -->
          <execution>
            <id>format</id>
            <phase>validate</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${format.skip}</skip>
              <executable>java</executable>
              <includePluginDependencies>true</includePluginDependencies>
              <arguments>
                <argument>-XX:+UseSerialGC</argument>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</argument>
                <argument>--add-exports=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</argument>
                <argument>--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</argument>
                <argument>--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</argument>
                <argument>--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</argument>
                <argument>--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</argument>
                <argument>--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</argument>
                <argument>-cp</argument>
                <classpath/>
                <argument>.ci/Format.java</argument>
                <argument>${format.mode}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Error Prone on all code and NullAway on the main sources, unless -Dquick is given. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <!-- -Werror stops at the first file with a warning; -Djavac.warnings=-Xlint lists them all. -->
        <javac.warnings>-Werror</javac.warnings>
        <!-- Without a toolchain, which a Maven on JDK 25 would skip, "exec" takes the PATH's java. -->
        <toolchain.jdk.mode>Never</toolchain.jdk.mode>
        <javac.check.flags>
          -Xlint:all -Xlint:-processing -Xlint:-restricted -Xlint:-serial
          ${javac.warnings}
          -XDcompilePolicy=simple
          --should-stop=ifError=FLOW
          -J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED
          -J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED
          -J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED
          -J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED
          -J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED
          -J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED
          -J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED
          -J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED
          -J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED
          -J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED
        </javac.check.flags>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgument>${javac.errorprone} -Xep:NullAway:ERROR</compilerArgument>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgument>${javac.errorprone} -Xep:NullAway:OFF</compilerArgument>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- mvn package -Dquick: the launcher's build, with no checks and no tests. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <format.skip>true</format.skip>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <!-- A folder of its own, or a later "mvn verify" would take unchecked classes as current. -->
      <build>
        <directory>${project.basedir}/target/quick</directory>
      </build>
    </profile>
    <!-- mvn -N validate -Pformat: rewrites the sources in place. -->
    <profile>
      <id>format</id>
      <properties>
        <format.mode>apply</format.mode>
      </properties>
    </profile>
  </profiles>
</project>
