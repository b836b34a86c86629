package org.mg.dsl.fix;

import java.util.stream.Stream;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/**
 * A tensor, and the part of a written type that is meant for it.
 *
 * @param path of its field, if it is in a record
 */
record TypedTensor(String path, Stmt.TensorType type, Shape shape) {
    /** Each tensor of the value whose type is written in this file. */
    static Stream<TypedTensor> in(Analysis analysis, Stmt.Type type, Value value) {
        return in(analysis, "", type, value);
    }

    private static Stream<TypedTensor> in(Analysis analysis, String path, Stmt.Type type, Value value) {
        return switch (type) {
            case Stmt.TensorType tensor ->
                switch (value) {
                    case Value.Tensor(Variable variable) -> Stream.of(new TypedTensor(path, tensor, variable.shape()));
                    case Value.Num _, Value.Size _ -> Stream.of(new TypedTensor(path, tensor, Shape.SCALAR));
                    default -> Stream.empty();
                };
            case Stmt.RecordType record ->
                record.fields().stream().flatMap(field -> {
                    String name = field.name().text();
                    Value inner = value instanceof Value.Fields(var fields) ? fields.get(name) : null;
                    return inner == null
                            ? Stream.empty()
                            : in(analysis, Value.Fields.path(path, name), field.type(), inner);
                });
            case Stmt.NamedType _ ->
                analysis.facts(Fact.Type.class, type.span()).stream()
                        .limit(1)
                        .map(Fact.Type::origin)
                        .filter(origin -> origin.file().equals(analysis.file()))
                        .flatMap(origin -> Each.only(Stmt.TypeDef.class, analysis.statements(origin).stream()))
                        .flatMap(named -> named.type().stream())
                        .flatMap(written -> in(analysis, path, written, value));
        };
    }

    /** Whether the type, as it is spelled, is not the tensor's own. */
    boolean differs() {
        return !type.span().text().replace(" ", "").equals(shape.asType().replace(" ", ""));
    }
}
