package org.mg.dsl.ui.tests.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.intro.IIntroManager;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;

/** Runs this bundle's tests once the workbench is up, and then switches to another workspace and closes it. Files named "passed" and "switched" report success. */
public final class TestRunner implements IStartup {
    static final Path OUTPUT = Path.of(System.getenv("MG_TEST_OUTPUT"));

    @Override
    public void earlyStartup() {
        var thread = new Thread(TestRunner::runAndClose, "Tests");
        // JUnit finds its engine through this loader.
        thread.setContextClassLoader(TestRunner.class.getClassLoader());
        thread.start();
    }

    private static void runAndClose() {
        try {
            if (Files.exists(OUTPUT.resolve("passed"))) {
                Files.writeString(
                        OUTPUT.resolve("switched"), Platform.getLocation().lastSegment());
                return;
            }
            inUi(() -> Widgets.window().setMaximized(true));
            closeWelcomePage();
            if (testsPass()) {
                // The build script checks that this process ends with the workbench.
                Files.writeString(
                        OUTPUT.resolve("server.pid"),
                        Long.toString(ServerProcess.await().pid()));
                Files.createFile(OUTPUT.resolve("passed"));
                switchWorkspace();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            PlatformUI.getWorkbench().getDisplay().asyncExec(PlatformUI.getWorkbench()::close);
        }
    }

    private static void closeWelcomePage() {
        IIntroManager welcome = PlatformUI.getWorkbench().getIntroManager();
        eventually(() ->
                assertThat(welcome.getIntro()).as("the first start's welcome").isNotNull());
        inUi(() -> welcome.closeIntro(welcome.getIntro()));
    }

    /** This ends the process, so it cannot be a test. The build script looks at what the next one writes. */
    private static void switchWorkspace() {
        Menus.choose(Menus.bar(), "File", "Switch Workspace", "Other");
        Shell dialog = Widgets.awaitDialog("Mountain Goat Workbench Launcher");
        inUi(() -> Widgets.first(dialog, Combo.class)
                .setText(OUTPUT.resolve("second workspace").toString()));
        Widgets.push(dialog, "Launch");
        LockSupport.parkNanos(Duration.ofMinutes(1).toNanos());
    }

    /** A test that fails gets a second try, since Eclipse itself has races, in which it drops a key or an update. */
    private static boolean testsPass() {
        TestExecutionSummary summary =
                runTests(Pattern.compile(System.getenv("MG_TEST_PATTERN")).asPredicate());
        List<String> failed = summary.getFailures().stream()
                .flatMap(failure -> failure.getTestIdentifier().getSource().stream())
                .map(TestRunner::name)
                .toList();
        if (summary.getTestsFailedCount() > 0 && summary.getContainersFailedCount() == 0) {
            System.out.println("Trying again: " + failed);
            summary = runTests(failed::contains);
        }
        return summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0;
    }

    private static TestExecutionSummary runTests(Predicate<String> wanted) {
        PostDiscoveryFilter filter = test -> FilterResult.includedIf(
                test.getSource().map(TestRunner::name).filter(wanted).isPresent());
        var summary = new SummaryGeneratingListener();
        Launcher launcher = LauncherFactory.create();
        launcher.execute(
                LauncherDiscoveryRequestBuilder.request()
                        .selectors(testClasses())
                        .filters(filter)
                        .configurationParameter(
                                ClassOrderer.DEFAULT_ORDER_PROPERTY_NAME, ClassOrderer.OrderAnnotation.class.getName())
                        .build(),
                summary,
                new Progress());
        TestExecutionSummary outcome = summary.getSummary();
        var out = new PrintWriter(System.out, true, UTF_8);
        outcome.printFailuresTo(out, 12);
        out.printf("%d tests passed, %d failed%n", outcome.getTestsSucceededCount(), outcome.getTotalFailureCount());
        return outcome;
    }

    private static List<ClassSelector> testClasses() {
        BundleWiring bundle = FrameworkUtil.getBundle(TestRunner.class).adapt(BundleWiring.class);
        return bundle.listResources("org/mg/dsl/ui/tests", "*Test.class", BundleWiring.LISTRESOURCES_LOCAL).stream()
                .sorted()
                .map(file -> DiscoverySelectors.selectClass(
                        file.replace(".class", "").replace('/', '.')))
                .toList();
    }

    private static String name(TestSource source) {
        return source instanceof MethodSource method
                ? method.getJavaClass().getSimpleName() + "." + method.getMethodName()
                : "";
    }

    private static final class Progress implements TestExecutionListener {
        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (test.isTest()) {
                System.out.println(
                        result.getStatus() + " " + name(test.getSource().orElseThrow()));
            }
        }
    }
}
