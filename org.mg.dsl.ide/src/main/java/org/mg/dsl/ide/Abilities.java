package org.mg.dsl.ide;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.MarkupKind;

/** The optional parts of the protocol that the client has declared. It gets no others. Paths are the specification's. */
record Abilities(JsonElement declared) {
    static final Abilities NONE = new Abilities(new JsonObject());

    static Abilities of(ClientCapabilities client) {
        return new Abilities(MessageReader.PROTOCOL.toJsonTree(client));
    }

    /** Markdown, unless the client lists its formats and that is not among them. */
    Markup markup() {
        return at("textDocument", "hover", "contentFormat").orElse(null) instanceof JsonArray formats
                        && !formats.contains(new JsonPrimitive(MarkupKind.MARKDOWN))
                ? Markup.PLAIN
                : Markup.MARKDOWN;
    }

    boolean refreshesHints() {
        return has("workspace", "inlayHint", "refreshSupport");
    }

    boolean preparesRenames() {
        return has("textDocument", "rename", "prepareSupport");
    }

    boolean takesActionLiterals() {
        return has("textDocument", "codeAction", "codeActionLiteralSupport");
    }

    boolean nestsSymbols() {
        return has("textDocument", "documentSymbol", "hierarchicalDocumentSymbolSupport");
    }

    boolean takesLabelOffsets() {
        return has(
                "textDocument", "signatureHelp", "signatureInformation", "parameterInformation", "labelOffsetSupport");
    }

    boolean takesSnippets() {
        return has("textDocument", "completion", "completionItem", "snippetSupport");
    }

    boolean takesLabelDetails() {
        return has("textDocument", "completion", "completionItem", "labelDetailsSupport");
    }

    private boolean has(String... path) {
        return at(path).filter(value -> !value.equals(new JsonPrimitive(false))).isPresent();
    }

    private Optional<JsonElement> at(String... path) {
        Optional<JsonElement> found = Optional.of(declared);
        for (String name : path) {
            found = found.map(outer -> outer.getAsJsonObject().get(name));
        }
        return found;
    }
}
