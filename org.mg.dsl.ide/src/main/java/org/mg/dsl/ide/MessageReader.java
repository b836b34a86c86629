package org.mg.dsl.ide;

import com.google.common.io.CharStreams;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonIOException;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Map;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.MessageIssue;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Gives a message that cannot be read the error that JSON-RPC prescribes. LSP4J would leave most of them unanswered. */
final class MessageReader extends MessageJsonHandler {
    /** Converts the protocol's objects to JSON and back. */
    static final Gson PROTOCOL = new MessageJsonHandler(Map.of()).getGson();

    MessageReader(Map<String, JsonRpcMethod> methods) {
        super(methods);
    }

    @Override
    public Message parseMessage(Reader input) {
        String text;
        try {
            text = CharStreams.toString(input);
        } catch (IOException e) {
            throw new JsonIOException(e);
        }
        try {
            Message message = super.parseMessage(new StringReader(text));
            if (message != null) {
                return message;
            }
        } catch (RuntimeException _) {
            // The text tells better what is wrong than these exceptions do.
        }
        throw refusal(text);
    }

    private static MessageIssueException refusal(String text) {
        RequestMessage request = new RequestMessage();
        JsonElement json;
        try {
            json = JsonParser.parseString(text);
        } catch (JsonParseException _) {
            return refusal(request, ResponseErrorCode.ParseError, "the message is not JSON");
        }
        JsonObject fields = json instanceof JsonObject object ? object : new JsonObject();
        if (fields.get("id") instanceof JsonPrimitive id) {
            request.setRawId(id.isNumber() ? Either.forRight(id.getAsNumber()) : Either.forLeft(id.getAsString()));
        }
        if (!(fields.get("method") instanceof JsonPrimitive method && method.isString())) {
            return refusal(request, ResponseErrorCode.InvalidRequest, "the message names no method");
        }
        return refusal(
                fields.has("id") ? request : new NotificationMessage(),
                ResponseErrorCode.InvalidParams,
                "a parameter of " + method.getAsString() + " has the wrong type");
    }

    static MessageIssueException refusal(Message message, ResponseErrorCode code, String reason) {
        return new MessageIssueException(message, new MessageIssue(reason, code.getValue()));
    }
}
