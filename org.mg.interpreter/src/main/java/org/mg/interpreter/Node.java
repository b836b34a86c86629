package org.mg.interpreter;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.mg.dsl.program.ScalarFunction;
import org.mg.runtime.Array;

/**
 * A tensor, and a node of the graph that reverse-mode differentiation walks. It keeps edges to its operands only while
 * a {@code grad} may need them.
 */
final class Node {
    /** Gives an operand's cotangent. {@code sums} is how to add, where that takes a sum. */
    interface PullBack {
        Node apply(Node cotangent, Node result, Sums.Method sums);
    }

    record Edge(Node operand, PullBack pullBack) {}

    private static final AtomicLong CREATED = new AtomicLong();

    private final long serial = CREATED.getAndIncrement();
    private final Array array;
    private final List<Edge> edges;
    private final boolean tracked;

    private Node(Array array, List<Edge> edges, boolean watched) {
        this.array = array;
        this.edges = edges.stream().filter(edge -> edge.operand.tracked).toList();
        this.tracked = watched || !this.edges.isEmpty();
    }

    /** The result of an operation, with an edge for each operand. */
    static Node of(long[] shape, double[] data, List<Edge> edges) {
        return new Node(Rounding.of(shape, data), edges, false);
    }

    static Node constant(Array array) {
        return new Node(array, List.of(), false);
    }

    static Node number(double value) {
        return constant(Rounding.of(new long[0], new double[] {value}));
    }

    /** A new node with the same values, with respect to which a gradient can be taken. */
    Node watched() {
        return new Node(array, List.of(new Edge(this, (g, _, _) -> g)), true);
    }

    Node detached() {
        return constant(array);
    }

    Array array() {
        return array;
    }

    long[] shape() {
        return array.shape();
    }

    double[] data() {
        return array.data();
    }

    /** The derivatives of this one-element tensor. They are nodes themselves, so they can be differentiated again. */
    List<Node> gradients(List<Node> inputs, Sums.Method sums) {
        long oldest = inputs.stream().mapToLong(input -> input.serial).min().orElseThrow();
        NavigableMap<Node, Node> pending = new TreeMap<>(Comparator.comparingLong(node -> node.serial));
        Map<Node, Node> found = new HashMap<>();
        pending.put(this, Primitives.tabulate(shape(), _ -> 1));
        while (!pending.isEmpty()) {
            Map.Entry<Node, Node> next = pending.pollLastEntry();
            Node node = next.getKey();
            if (inputs.contains(node)) {
                found.put(node, next.getValue());
            }
            for (Edge edge : node.edges) {
                if (edge.operand.serial >= oldest) {
                    pending.merge(
                            edge.operand,
                            edge.pullBack.apply(next.getValue(), node, sums),
                            (a, b) -> Scalars.apply(ScalarFunction.ADD, a, b));
                }
            }
        }
        return inputs.stream()
                .map(input -> found.getOrDefault(input, Primitives.tabulate(input.shape(), _ -> 0)))
                .toList();
    }
}
