package org.mg.debug.dap;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesArgumentsFilter;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.jspecify.annotations.Nullable;
import org.mg.debug.run.Frame;
import org.mg.debug.run.Refusal;
import org.mg.debug.run.Stop;
import org.mg.debug.values.Shown;
import org.mg.debug.values.TensorView;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;

/** One stop in the protocol's form. The numbers of its frames and its variables last until the program goes on. */
final class Inspection {
    /** A client that does not page gets no more rows than this. */
    private static final int MOST_ROWS = 1000;

    private record Place(String title, Span span, Frame frame) {}

    /** Something that expands, with the expression that gives it, or an empty one for a scope. */
    private record Parent(String expression, Shown value) {}

    private final Stop stop;
    private final Numbering numbering;
    private final List<Place> places = new ArrayList<>();
    private final List<Parent> parents = new ArrayList<>();

    Inspection(Stop stop, Numbering numbering) {
        this.stop = stop;
        this.numbering = numbering;
        stop.backwardOperation()
                .ifPresent(span -> places.add(
                        new Place("the gradient of this", span, stop.frames().getFirst())));
        stop.frames()
                .forEach(frame ->
                        places.add(new Place(frame.title(), frame.site().span(), frame)));
    }

    Stop stop() {
        return stop;
    }

    StackTraceResponse stack(StackTraceArguments wanted) {
        int levels = requireNonNullElse(wanted.getLevels(), 0);
        StackTraceResponse response = new StackTraceResponse();
        response.setTotalFrames(places.size());
        response.setStackFrames(IntStream.range(requireNonNullElse(wanted.getStartFrame(), 0), places.size())
                .limit(levels > 0 ? levels : places.size())
                .mapToObj(this::stackFrame)
                .toArray(StackFrame[]::new));
        return response;
    }

    private StackFrame stackFrame(int position) {
        Span span = places.get(position).span;
        StackFrame frame = new StackFrame();
        frame.setId(position + 1);
        frame.setName(places.get(position).title);
        frame.setSource(numbering.source(span.file()));
        frame.setLine(numbering.theirLine(span.line()));
        frame.setColumn(span.file().columnOf(span.start()) + numbering.firstColumn());
        return frame;
    }

    /** Without a number, the innermost. */
    private Frame frame(@Nullable Integer id) {
        if (id != null && (id < 1 || id > places.size())) {
            throw new Refusal("there is no frame " + id);
        }
        return places.get(id == null ? 0 : id - 1).frame;
    }

    ScopesResponse scopes(int frameId) {
        Frame frame = frame(frameId);
        SequencedMap<String, Shown> own = frame.equals(frame(null)) ? stop.unnamed() : new LinkedHashMap<>();
        own.putAll(frame.names());
        List<Scope> scopes = new ArrayList<>(List.of(scope("Locals", own)));
        if (frame.caller().isPresent()) {
            scopes.add(scope("Params and numbers", stop.frames().getLast().namesThatDefsSee()));
        }
        ScopesResponse response = new ScopesResponse();
        response.setScopes(scopes.toArray(Scope[]::new));
        return response;
    }

    private Scope scope(String name, SequencedMap<String, Shown> names) {
        Scope scope = new Scope();
        scope.setName(name);
        scope.setVariablesReference(reference("", new Shown.Fields(names)));
        return scope;
    }

    VariablesResponse variables(VariablesArguments wanted) {
        int reference = wanted.getVariablesReference();
        if (reference < 1 || reference > parents.size()) {
            throw new Refusal("there is no variable " + reference);
        }
        Parent parent = parents.get(reference - 1);
        long start = requireNonNullElse(wanted.getStart(), 0);
        long count = requireNonNullElse(wanted.getCount(), 0);
        Stream<Variable> children = switch (parent.value) {
            case Shown.Fields(var fields)
            when wanted.getFilter() != VariablesArgumentsFilter.INDEXED ->
                fields.entrySet().stream()
                        .map(field -> variable(
                                field.getKey(),
                                parent.expression.isEmpty()
                                        ? field.getKey()
                                        : Value.Fields.path(parent.expression, field.getKey()),
                                field.getValue()));
            case TensorView tensor
            when wanted.getFilter() != VariablesArgumentsFilter.NAMED ->
                LongStream.range(start, Math.min(tensor.shape().getFirst(), start + (count > 0 ? count : MOST_ROWS)))
                        .mapToObj(
                                row -> variable("[" + row + "]", parent.expression + "[" + row + "]", tensor.row(row)));
            case Shown _ -> Stream.empty();
        };
        VariablesResponse response = new VariablesResponse();
        response.setVariables(children.toArray(Variable[]::new));
        return response;
    }

    Shown value(@Nullable Integer frameId, String expression) {
        return stop.evaluate(frame(frameId), expression);
    }

    EvaluateResponse evaluate(EvaluateArguments wanted) {
        String text = wanted.getExpression().strip();
        Variable result = variable(
                text, text.matches("[\\p{L}\\w.]+") ? text : "(" + text + ")", value(wanted.getFrameId(), text));
        EvaluateResponse response = new EvaluateResponse();
        response.setResult(result.getValue());
        response.setType(result.getType());
        response.setVariablesReference(result.getVariablesReference());
        response.setIndexedVariables(result.getIndexedVariables());
        return response;
    }

    private Variable variable(String name, String expression, Shown value) {
        Variable variable = new Variable();
        variable.setName(name);
        variable.setEvaluateName(expression);
        variable.setType(value.type());
        variable.setValue(value.summary());
        if (value instanceof TensorView tensor && !tensor.shape().isEmpty()) {
            variable.setIndexedVariables(Ints.saturatedCast(tensor.shape().getFirst()));
            variable.setVariablesReference(reference(expression, value));
        } else if (value instanceof Shown.Fields) {
            variable.setVariablesReference(reference(expression, value));
        }
        return variable;
    }

    private int reference(String expression, Shown value) {
        parents.add(new Parent(expression, value));
        return parents.size();
    }
}
