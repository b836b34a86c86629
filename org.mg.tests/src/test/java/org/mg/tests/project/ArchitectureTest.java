package org.mg.tests.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.tests.project.planted.Parent;

/** The rules of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.mg");

    /** Each package is a slice of its own, however deep it lies. EMF generates a model that refers to its implementation. */
    private static final ArchRule NO_CYCLE = slices().matching("org.mg.(**)")
            .should()
            .beFreeOfCycles()
            .ignoreDependency(
                    JavaClass.Predicates.resideInAPackage("org.mg.dsl.model"),
                    JavaClass.Predicates.resideInAPackage("org.mg.dsl.model.impl"));

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("dsl")
                .definedBy(JavaClass.Predicates.resideInAPackage("org.mg.dsl..")
                        .and(JavaClass.Predicates.resideOutsideOfPackage("org.mg.dsl.ide..")))
                .layer("codegen")
                .definedBy("org.mg.codegen..")
                .layer("runtime")
                .definedBy("org.mg.runtime..")
                .layer("gpu")
                .definedBy("org.mg.gpu..")
                .layer("simulator")
                .definedBy("org.mg.simulator..")
                .layer("interpreter")
                .definedBy("org.mg.interpreter..")
                .layer("charts")
                .definedBy("org.mg.charts..")
                .layer("debug")
                .definedBy("org.mg.debug..")
                .layer("ide")
                .definedBy("org.mg.dsl.ide..")
                .layer("cli")
                .definedBy("org.mg.cli..")
                .whereLayer("dsl")
                .mayNotAccessAnyLayer()
                .whereLayer("codegen")
                .mayOnlyAccessLayers("dsl")
                .whereLayer("gpu")
                .mayNotAccessAnyLayer()
                .whereLayer("simulator")
                .mayOnlyAccessLayers("gpu")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("dsl", "codegen", "gpu", "simulator")
                // The interpreter judges the compiler, so it must share no code with it.
                .whereLayer("interpreter")
                .mayOnlyAccessLayers("dsl", "runtime")
                .whereLayer("charts")
                .mayNotAccessAnyLayer()
                .whereLayer("debug")
                .mayOnlyAccessLayers("dsl", "codegen", "runtime", "interpreter", "charts")
                .whereLayer("ide")
                .mayOnlyAccessLayers("dsl", "codegen", "charts")
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({
        "org.eclipse.lsp4j..,org.mg.[dsl.ide|debug.dap]..",
        "java.awt..,org.mg.[charts|debug.dap]..",
        "picocli..,org.mg.cli..",
        "jcuda..,org.mg.runtime.cuda..",
        "java.lang.foreign..,org.mg.[runtime|gpu|simulator]..",
        "org.antlr..,org.mg.dsl.parser.."
    })
    void eachLibraryHasOneHome(String library, String home) {
        noClasses()
                .that()
                .resideOutsideOfPackage(home)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    @Test
    void onlyTheCheckerReadsSyntax() {
        noClasses()
                .that()
                .resideInAnyPackage("org.mg.codegen..", "org.mg.runtime..", "org.mg.interpreter..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.mg.dsl.syntax..", "org.mg.dsl.model..", "org.mg.dsl.check..")
                .check(PRODUCT);
    }

    @Test
    void theJavaApiShowsNoOtherPackage() {
        assertThat(PRODUCT.getPackage("org.mg.runtime.api").getClasses().stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getPackageName))
                .contains("org.mg.runtime.api")
                .allMatch(name -> name.startsWith("java.") || name.equals("org.mg.runtime.api"));
    }

    @Test
    void packagesFormNoCycle() {
        NO_CYCLE.check(PRODUCT);
    }

    @Test
    void aCycleBetweenAPackageAndItsChildIsSeen() {
        JavaClasses planted = new ClassFileImporter().importPackagesOf(Parent.class);
        assertThatThrownBy(() -> NO_CYCLE.check(planted))
                .hasMessageContaining("Cycle detected")
                .hasMessageContaining("planted.child");
    }
}
