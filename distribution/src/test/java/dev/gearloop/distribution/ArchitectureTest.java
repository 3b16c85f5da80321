package dev.gearloop.distribution;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gearloop.host.Host;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The arrows that docs/architecture.md draws between modules and between packages. */
class ArchitectureTest {
    private static final String ROOT = "dev.gearloop.";

    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.gearloop");

    /** Each module's top package, and those that it may use. */
    private static final Map<String, String> USES = new TreeMap<>(Map.ofEntries(
            Map.entry("api", ""),
            Map.entry("support", ""),
            Map.entry("taskformat", "api"),
            Map.entry("host", "api support"),
            Map.entry("scheduler", "api support taskformat host"),
            Map.entry("postgres", "api support host scheduler"),
            Map.entry("langchain4j", "api support host scheduler"),
            Map.entry("spring", "api support host scheduler"),
            Map.entry("core", "api support host scheduler"),
            Map.entry("stub", "api support host scheduler core"),
            Map.entry("models", "api support host core"),
            Map.entry("connect", "api support host core"),
            Map.entry("web", "api support host scheduler core"),
            Map.entry("cli", "api support host scheduler core models connect web"),
            Map.entry("memory", "api support"),
            Map.entry("tasks", "api support taskformat"),
            Map.entry("workspace", "api support"),
            Map.entry("terminal", "api support"),
            Map.entry("guard", "api"),
            Map.entry("agent", "api support"),
            Map.entry("embeddings", "api support"),
            Map.entry("mcp", "api support")));

    static Set<String> modules() {
        return USES.keySet();
    }

    /** Returns patterns for packages below dev.gearloop, given with spaces between them. */
    private static String[] packages(String names) {
        return Stream.of(names.strip().split(" "))
                .map(name -> ROOT + name + "..")
                .toArray(String[]::new);
    }

    private static DescribedPredicate<JavaClass> ownCodeOutside(String names) {
        return JavaClass.Predicates.resideInAPackage(ROOT + ".")
                .and(JavaClass.Predicates.resideOutsideOfPackages(packages(names)));
    }

    @Test
    void everyClassBelongsToAListedModule() {
        classes()
                .should()
                .resideInAnyPackage(packages(String.join(" ", modules())))
                .check(CODE);
    }

    @ParameterizedTest
    @MethodSource("modules")
    void moduleUsesOnlyTheModulesBelowIt(String module) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(module))
                .should()
                .dependOnClassesThat(ownCodeOutside(module + " " + USES.get(module)))
                .check(CODE);
    }

    @Test
    void onlyTheHostUsesItsInternals() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("host"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("host.internal"))
                .check(CODE);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching(ROOT + "(**)")
                .should()
                .beFreeOfCycles()
                // The builder is the one place where the host's public face starts its implementation.
                .ignoreDependency(
                        JavaClass.Predicates.equivalentTo(Host.Builder.class),
                        JavaClass.Predicates.resideInAPackage(ROOT + "host.internal"))
                .check(CODE);
    }

    @Test
    void luceneStaysInTheIndex() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("memory.index"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.lucene..")
                .check(CODE);
    }

    @Test
    void onlyTheFactoryChoosesTheRetriever() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("memory.index"))
                .and()
                .doNotHaveSimpleName("MemoryPluginFactory")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("memory.index"))
                .check(CODE);
    }

    @Test
    void onlyTheWiringAndSyncKnowThatEntriesAreFiles() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("memory.store.file memory.sync"))
                .and()
                .haveSimpleNameNotEndingWith("Storage")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("memory.store.file"))
                .check(CODE);
    }

    @Test
    void toolsReachEntriesOnlyThroughUseCases() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("memory.tools"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("memory.store memory.retrieval"))
                .check(CODE);
    }

    @Test
    void entriesAreValuesWithoutInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("memory.entry"))
                .should()
                .dependOnClassesThat(ownCodeOutside("memory.entry support")
                        .or(JavaClass.Predicates.resideInAnyPackage("java.io..", "java.nio.file..")))
                .check(CODE);
    }
}
