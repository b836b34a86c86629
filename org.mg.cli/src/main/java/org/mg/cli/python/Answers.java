package org.mg.cli.python;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Form;
import org.mg.dsl.program.Signature;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.Each;
import org.mg.dsl.wrap.Offer;
import org.mg.dsl.wrap.Snapshot;
import org.mg.dsl.wrap.Wrapper;

/** Checks what a request is about, and describes the outcome as JSON. */
public final class Answers {
    private final Request request;
    private final Snapshot snapshot;
    private final SourceFile main;
    private final JsonObject json = new JsonObject();

    public Answers(Request request) throws UnreadableFileException {
        this.request = request;
        this.snapshot = new Snapshot(request.files());
        this.main = snapshot.read(Path.of(request.main()));
    }

    public JsonObject json() {
        return json;
    }

    /** Gives the program to run or to build. */
    public CheckedProgram check() {
        if (request.task() == Request.Task.RUN) {
            return FrontEnd.get().checkForCompiling(main, snapshot);
        }
        Offer offer = Offer.of(main, snapshot);
        if (request.call() == null || offer.program().hasErrors()) {
            describe(offer);
            return offer.program();
        }
        return wrap(offer.def(request.call().def()).orElseThrow(), request.call());
    }

    private void describe(Offer offer) {
        Gson gson = new Gson();
        json.add(
                "defs",
                gson.toJsonTree(Each.map(
                        offer.defs(),
                        def -> Map.of(
                                "name", def.doc().name(),
                                "parameters", def.parameters(),
                                "is_generic", def.signature().isEmpty(),
                                "signature", def.doc().signature(),
                                "comment", def.doc().text()))));
        json.add("names", gson.toJsonTree(offer.names()));
        json.add("files", gson.toJsonTree(snapshot.files()));
        json.addProperty("precision", offer.program().precision().name());
        json.addProperty("has_statements", !offer.program().main().body().isEmpty());
    }

    private CheckedProgram wrap(Offer.Def def, Request.Call call) {
        Wrapper wrapper = def.signature()
                .filter(_ -> request.task() == Request.Task.BUILD)
                .map(typed -> Wrapper.of(main, snapshot, call.def(), List.copyOf(Wrapper.parametersOf(typed))))
                .orElseGet(() -> specialised(call, def.parameters()));
        for (Request.Derivation step : call.derivatives()) {
            wrapper = wrapper.program().hasErrors() ? wrapper : wrapper.derived(step.kind(), step.by(), step.vector());
        }
        if (!wrapper.program().hasErrors()) {
            addForms(wrapper.signature());
        }
        return wrapper.program().with(call.precision());
    }

    /** Passes as many whole numbers as the def lets it, and writes the others into the call. */
    private Wrapper specialised(Request.Call call, List<String> names) {
        List<Request.Argument> given = call.arguments();
        Function<Set<Integer>, Wrapper> writing = written -> Wrapper.of(
                main,
                snapshot,
                call.def(),
                Each.map(
                        Each.positions(given, _ -> true),
                        i -> given.get(i).written() != null || written.contains(i)
                                ? new Wrapper.Written(requireNonNullElse(
                                        given.get(i).written(),
                                        String.valueOf(given.get(i).whole())))
                                : new Wrapper.Passed(names.get(i), given.get(i).type())));
        List<Integer> wholes = Each.positions(given, argument -> argument.whole() != null);
        Set<Integer> written = new HashSet<>(wholes);
        Wrapper best = writing.apply(written);
        for (int whole : wholes) {
            Wrapper freer = writing.apply(Sets.difference(written, Set.of(whole)));
            if (!freer.program().hasErrors()) {
                written.remove(whole);
                best = freer;
            }
        }
        return best;
    }

    /** A record is an object, and a tensor is its shape, with null for a size that is not written. */
    private void addForms(Signature signature) {
        Iterator<Shape> shapes =
                Each.concat(signature.inputs(), signature.outputs()).iterator();
        JsonObject parameters = new JsonObject();
        signature
                .arrangement()
                .parameters()
                .forEach(parameter -> parameters.add(parameter.name(), form(parameter.form(), shapes)));
        JsonArray results = new JsonArray();
        signature.arrangement().results().forEach(result -> results.add(form(result, shapes)));
        json.add("parameters", parameters);
        json.add("results", results);
    }

    private static JsonElement form(Form form, Iterator<Shape> shapes) {
        return switch (form) {
            case Form.Tensor _ -> {
                JsonArray sizes = new JsonArray();
                shapes.next()
                        .dims()
                        .forEach(dim -> sizes.add(dim.isStatic() ? new JsonPrimitive(dim.value()) : JsonNull.INSTANCE));
                yield sizes;
            }
            case Form.Fields(var fields) -> {
                JsonObject object = new JsonObject();
                fields.forEach((name, field) -> object.add(name, form(field, shapes)));
                yield object;
            }
        };
    }
}
