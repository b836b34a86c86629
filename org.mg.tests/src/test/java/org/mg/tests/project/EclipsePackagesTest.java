package org.mg.tests.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.graph.EndpointPair;
import com.google.common.graph.Graph;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Eclipse plug-in has a build of its own, which {@link ArchitectureTest} cannot see. So this reads its sources. */
class EclipsePackagesTest {
    private static final Path SOURCES = Path.of(System.getProperty("mg.checkout"), "org.mg.dsl.ui/src/main/java");

    /** A class's full name, in an import or anywhere else. The group is its package. */
    private static final Pattern CLASS_NAME = Pattern.compile("\\b(org\\.mg(?:\\.[a-z]\\w*)+)\\.[A-Z*]");

    /** An edge leads from each package to every other that it names. */
    private static Graph<String> uses(Path sources) throws IOException {
        MutableGraph<String> uses = GraphBuilder.directed().build();
        try (Stream<Path> files = Files.walk(sources)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                String user = sources.relativize(file.getParent()).toString().replace('/', '.');
                uses.addNode(user);
                CLASS_NAME
                        .matcher(Files.readString(file))
                        .results()
                        .map(name -> name.group(1))
                        .filter(used -> !used.equals(user))
                        .forEach(used -> uses.putEdge(user, used));
            }
        }
        return uses;
    }

    private static List<EndpointPair<String>> edgesOnCycles(Graph<String> uses) {
        return uses.edges().stream()
                .filter(edge -> Graphs.reachableNodes(uses, edge.target()).contains(edge.source()))
                .toList();
    }

    @Test
    void packagesFormNoCycle() throws IOException {
        Graph<String> uses = uses(SOURCES);
        assertThat(uses.successors("org.mg.dsl.ui.documents")).contains("org.mg.dsl.ui.server");
        assertThat(edgesOnCycles(uses)).isEmpty();
    }

    @Test
    void aPlantedCycleIsSeen(@TempDir Path sources) throws IOException {
        plant(sources, "org/mg/a", "import org.mg.a.child.B;");
        plant(sources, "org/mg/a/child", "import static org.mg.c.C.get;");
        plant(sources, "org/mg/c", "class C extends org.mg.a.A {}");
        plant(sources, "org/mg/outside", "import org.mg.a.A;");
        assertThat(edgesOnCycles(uses(sources)))
                .map(EndpointPair::source)
                .containsExactlyInAnyOrder("org.mg.a", "org.mg.a.child", "org.mg.c");
    }

    private static void plant(Path sources, String folder, String code) throws IOException {
        Files.writeString(Files.createDirectories(sources.resolve(folder)).resolve("Planted.java"), code);
    }
}
