package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallHierarchyTest extends EditorTest {
    private List<JsonElement> calls(String direction, JsonElement item) {
        return Json.list(server.result("callHierarchy/" + direction + "Calls", Map.of("item", item)), "");
    }

    @Test
    void goesUpAndDownThroughClosedFiles() throws IOException {
        String library = write("lib.mg", """
                import "std/nn"
                def inner(a) = silu(exp(a))
                def outer(a) = inner(inner(a))
                test "grows" {
                  assert inner([1]) > 1
                }
                """);
        JsonElement inner = open("import \"lib.mg\"\nprint ¦inner([1])\nprint map(inner, [1])")
                .list("prepareCallHierarchy")
                .getFirst();
        assertThat(Json.text(inner, "uri")).isEqualTo(library);

        List<JsonElement> callers = calls("incoming", inner);
        assertThat(Json.texts(callers, "from.name")).containsExactly("outer", "\"grows\"", "main.mg");
        assertThat(callers)
                .extracting(caller -> Json.list(caller, "fromRanges").size())
                .containsExactly(2, 1, 2);
        assertThat(Json.texts(calls("outgoing", inner), "to.name")).isEmpty();
        assertThat(Json.texts(calls("outgoing", Json.at(callers.getFirst(), "from")), "to.name"))
                .containsExactly("inner");
        assertThat(Json.texts(calls("outgoing", Json.at(callers.getLast(), "from")), "to.name"))
                .containsExactly("inner");
        assertThat(calls("incoming", Json.at(callers.getFirst(), "from"))).isEmpty();
    }

    @Test
    void onlyADefHasOne() {
        assertThat(open("let ¦a = 1").list("prepareCallHierarchy")).isEmpty();
        assertThat(open("print ¦exp(1)").list("prepareCallHierarchy")).isEmpty();
    }
}
