package io.forager.endtoend;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The lines of docs/architecture.md. */
class ModuleLinesTest {
  private static final String CLIENT = "io.forager.catalog..";
  private static final String SERVER = "io.forager.metastore..";
  private static final String ENGINE = "io.forager.scan..";
  private static final String APP = "io.forager.app..";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/io/forager/shaded/"))
          .importPackages("io.forager");

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("client")
        .definedBy(CLIENT)
        .layer("server")
        .definedBy(SERVER)
        .layer("engine")
        .definedBy(ENGINE)
        .layer("sql")
        .definedBy("io.forager.sql..")
        .layer("jdbc")
        .definedBy("io.forager.jdbc..")
        .layer("pipelines")
        .definedBy("io.forager.pipelines..")
        .layer("app")
        .definedBy(APP)
        .whereLayer("app")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("jdbc")
        .mayOnlyBeAccessedByLayers("app")
        .whereLayer("pipelines")
        .mayOnlyBeAccessedByLayers("app")
        .whereLayer("sql")
        .mayOnlyBeAccessedByLayers("pipelines", "jdbc", "app")
        .whereLayer("engine")
        .mayOnlyBeAccessedByLayers("pipelines", "sql", "jdbc", "app")
        .whereLayer("server")
        .mayOnlyBeAccessedByLayers("app")
        .check(PRODUCT);
  }

  @Test
  void formatReadersKnowNothingOfMetastores() {
    noClasses()
        .that()
        .resideInAPackage("io.forager.scan.internal.format..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "io\\.forager\\.(catalog\\.(Catalogs?|Database|Table|Partition)|scan\\.Warehouse)")
        .check(PRODUCT);
  }

  @Test
  void thriftStructsStayAtTheEdges() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "io.forager.catalog.internal..", SERVER, "io.forager.app.gateway..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.forager.shaded..")
        .check(PRODUCT);
  }

  @Test
  void nothingOfHiveRunsInTheProduct() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop.hive..", "org.apache.hive..", "org.apache.thrift..")
        .check(PRODUCT);
  }

  @Test
  void theLibraryIsAGuestInItsJvm() {
    noClasses()
        .that()
        .resideOutsideOfPackage(APP)
        .should(ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(System.class, "setProperty", String.class, String.class)
        .orShould()
        .callMethod(Runtime.class, "addShutdownHook", Thread.class)
        .check(PRODUCT);
  }
}
