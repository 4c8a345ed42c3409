package dev.mortise.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameEndingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "dev.mortise", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
  @ArchTest
  static final ArchRule EACH_MODULE_USES_ONLY_THOSE_BELOW_IT =
      layeredArchitecture()
          .consideringOnlyDependenciesInLayers()
          .layer("heap")
          .definedBy("dev.mortise.heap..")
          .layer("sync")
          .definedBy("dev.mortise.sync..")
          .layer("core")
          .definedBy("dev.mortise.core..")
          .layer("stress")
          .definedBy("dev.mortise.stress..")
          .layer("cli")
          .definedBy("dev.mortise.cli..")
          .whereLayer("heap")
          .mayNotAccessAnyLayer()
          .whereLayer("sync")
          .mayOnlyAccessLayers("heap")
          .whereLayer("core")
          .mayOnlyAccessLayers("heap", "sync")
          .whereLayer("stress")
          .mayOnlyAccessLayers("heap", "sync", "core")
          .ensureAllClassesAreContainedInArchitecture();

  @ArchTest
  static final ArchRule PACKAGES_FORM_NO_CYCLE =
      slices().matching("dev.mortise.(**)").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule NO_STATIC_FIELD_IS_ASSIGNABLE =
      fields().that().areStatic().should().beFinal().because("two VMs can share a process");

  @ArchTest
  static final ArchRule NO_STATIC_FIELD_IS_A_SHARED_VARIABLE =
      noFields()
          .that()
          .areStatic()
          .and()
          .areDeclaredInClassesThat()
          .resideOutsideOfPackage("dev.mortise.stress..")
          .should()
          .haveRawType(
              resideInAnyPackage("java.util.concurrent..")
                  .and(not(simpleNameEndingWith("FieldUpdater"))))
          .because("two VMs can share a process");

  @ArchTest
  static final ArchRule ONLY_THE_LOCK_MODULE_KNOWS_THE_STRATEGIES =
      noClasses()
          .that()
          .resideInAnyPackage("dev.mortise.core..", "dev.mortise.cli..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("..sync.biased..", "..sync.lightweight..", "..sync.heavyweight..");

  @ArchTest
  static final ArchRule WORKLOADS_ARE_PLAIN_JAVA =
      noClasses()
          .that()
          .resideInAPackage("..stress.workload..")
          .should()
          .dependOnClassesThat()
          .resideOutsideOfPackages("..stress.workload..", "java..", "org.jspecify..")
          .because("HotSpot runs them too, from their jar alone");

  @ArchTest
  static final ArchRule RUN_LOADS_NO_LIBRARY_THAT_IT_DOES_NOT_NEED =
      noClasses()
          .that()
          .resideInAnyPackage("..cli.run..", "..cli.launch..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("picocli..", "com.fasterxml..", "ch.qos..", "org.apache..");
}
