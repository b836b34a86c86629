package org.mg.dsl.ide;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each test gets a server of its own, whose workspace is an empty folder with an awkward name. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class EditorTest {
    private static final JsonElement CAPABILITIES = JsonParser.parseString("""
            {"textDocument": {
              "rename": {"prepareSupport": true},
              "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
              "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
              "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
              "completion": {"completionItem": {"snippetSupport": true, "labelDetailsSupport": true}}}}""");

    TestConnection server;
    Path folder;
    Path cache;

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("my work"));
        cache = temporary.resolve("cache");
        server = new TestConnection(cache);
        server.result("initialize", Map.of("rootUri", folder.toUri().toString(), "capabilities", CAPABILITIES));
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    TestDocument open(String marked) {
        return open("main.mg", marked);
    }

    TestDocument open(String name, String marked) {
        return new TestDocument(server, folder.resolve(name).toUri().toString(), marked);
    }

    /** Gives the file's URI. */
    String write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toUri().toString();
    }

    /** In the rows of a table, ⏎ stands for a line break. */
    static String lines(String row) {
        return row.replace("⏎", "\n");
    }
}
