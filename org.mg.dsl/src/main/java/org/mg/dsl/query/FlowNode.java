package org.mg.dsl.query;

import com.google.common.collect.ImmutableSet;
import com.google.common.graph.Traverser;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.util.Each;

/** Stands for all the expressions, names and types between which a record or a function can pass. */
final class FlowNode {
    /** What can be reached from a node. */
    sealed interface Part {}

    record Field(String name) implements Part {}

    record Parameter(int position) implements Part {}

    record Result(int position) implements Part {}

    private FlowNode parent = this;
    private final Map<Part, FlowNode> parts = new LinkedHashMap<>();

    /** The node that this one has been joined into. */
    FlowNode root() {
        FlowNode node = this;
        while (!node.parent.equals(node)) {
            node.parent = node.parent.parent;
            node = node.parent;
        }
        return node;
    }

    FlowNode get(Part part) {
        return root().parts.computeIfAbsent(part, _ -> new FlowNode());
    }

    Stream<String> fieldNames() {
        return Each.only(Field.class, root().parts.keySet().stream()).map(Field::name);
    }

    /** This record, and those in its fields at any depth. */
    Set<FlowNode> withFields() {
        return ImmutableSet.copyOf(Traverser.<FlowNode>forGraph(node -> node.fieldNames()
                        .map(name -> node.get(new Field(name)).root())
                        .toList())
                .breadthFirst(root()));
    }

    /** Makes the two one node, and so the parts that both have. */
    void join(FlowNode other) {
        Deque<FlowNode> pairs = new ArrayDeque<>(List.of(this, other));
        while (!pairs.isEmpty()) {
            FlowNode kept = pairs.remove().root();
            FlowNode merged = pairs.remove().root();
            if (!kept.equals(merged)) {
                merged.parent = kept;
                merged.parts.forEach((part, node) -> {
                    FlowNode own = kept.parts.putIfAbsent(part, node);
                    if (own != null) {
                        Collections.addAll(pairs, own, node);
                    }
                });
            }
        }
    }
}
