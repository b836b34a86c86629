package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FileMovesTest extends EditorTest {
    private static final String MAIN = """
            import "std/nn"
            import "./lib/net.mg"
            param data = "data/a.csv"
            param title = "data/a.csv"
            print title, table(data), "data/a.csv"
            if 1 {
              save "out.npy", load("data\\b.npy") + sum(load_bytes("database"))
            }
            """;

    private JsonElement moving(String from, String to) {
        return server.result(
                "workspace/willRenameFiles",
                Map.of(
                        "files",
                        List.of(Map.of(
                                "oldUri",
                                folder.resolve(from).toUri().toString(),
                                "newUri",
                                folder.resolve(to).toUri().toString()))));
    }

    @Test
    void aRenamedImportIsFollowed() {
        TestDocument main = open(MAIN);

        assertThat(main.after(moving("lib/net.mg", "größe.mg"))).isEqualTo(MAIN.replace("./lib/net.mg", "größe.mg"));
    }

    @Test
    void aMovedFolderChangesThePathsIntoItAndNoOtherText() {
        TestDocument main = open(MAIN);

        assertThat(main.after(moving("data", "old/in")))
                .isEqualTo(MAIN.replace("data = \"data/", "data = \"old/in/").replace("data\\b", "old/in/b"));
    }

    @Test
    void aMovedSourceKeepsItsFiles() {
        TestDocument main = open(MAIN);

        assertThat(main.after(moving("main.mg", "lib/main.mg")))
                .contains(
                        "\"std/nn\"",
                        "import \"net.mg\"",
                        "data = \"../data/a.csv\"",
                        "\"../out.npy\"",
                        "\"../database\"");
    }

    @Test
    void closedFilesAreRewrittenUnlessTheyMoveAlong() throws IOException {
        write("lib/net.mg", "import \"base.mg\"");
        String user = write("app/use.mg", "import \"../lib/base.mg\"");

        JsonObject changes = Json.at(moving("lib", "library"), "changes").getAsJsonObject();

        assertThat(changes.keySet()).containsExactly(user);
        assertThat(Json.text(changes.get(user), "0.newText")).isEqualTo("\"../library/base.mg\"");
    }
}
