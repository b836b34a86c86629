package org.mg.codegen.ir;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;

/** A function of the IR. Equal only to itself. */
public final class Func {
    /**
     * All of a function but its body.
     *
     * @param sizes the symbols in the parameters' shapes
     * @param element of all its tensors
     */
    public record Head(
            String name,
            List<Symbol> sizes,
            List<Tensor> parameters,
            ElementType element,
            Span span,
            boolean mayInline) {
        public Head(String name, List<Symbol> sizes, List<Tensor> parameters, ElementType element, Span span) {
            this(name, sizes, parameters, element, span, true);
        }
    }

    private final Head head;
    private final Block body;
    private final List<Dim> sizeResults;
    private final int size;
    private final Set<Func> callees = new LinkedHashSet<>();

    public Func(Head head, Block body, List<Dim> sizeResults) {
        this.head = head;
        this.body = body;
        this.sizeResults = List.copyOf(sizeResults);
        int[] ops = {0};
        body.walk(op -> {
            ops[0]++;
            if (op.kind() instanceof OpKind.Call call) {
                callees.add(call.callee());
            }
        });
        this.size = ops[0];
    }

    public Func with(Block newBody) {
        return new Func(head, newBody, sizeResults);
    }

    public Head head() {
        return head;
    }

    public String name() {
        return head.name;
    }

    public List<Tensor> parameters() {
        return head.parameters;
    }

    public Block body() {
        return body;
    }

    /** The sizes in the results that a caller cannot work out. */
    public List<Dim> sizeResults() {
        return sizeResults;
    }

    /** In the order of their first calls. */
    Set<Func> callees() {
        return Collections.unmodifiableSet(callees);
    }

    public boolean hasEffect() {
        return body.hasEffect();
    }

    /** The number of ops. */
    public int size() {
        return size;
    }
}
