package org.mg.dsl.check.body;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;

/** Checks the expressions that make a record, and those that read a field. */
record RecordExpressions(Context context) {
    Value literal(Expr.RecordLiteral record) {
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        Set<String> written = new HashSet<>();
        boolean isValid = true;
        for (Expr.Member member : record.members()) {
            Operand operand = context.check(member.value());
            member.name().filter(_ -> !member.isShort()).ifPresent(name -> {
                context.reporter().note(new Fact.Field(name.span(), true));
                new Expressions(context).noted(operand.value(), name.span());
            });
            member.name()
                    .filter(name -> !written.add(name.text()))
                    .map(RecordExpressions::repeated)
                    .ifPresent(context.reporter()::report);
            isValid &= !operand.isInvalid() && context.reporter().attempt(() -> add(member, operand, fields), false);
        }
        if (!isValid) {
            return new Value.Invalid();
        }
        Value.Fields value = new Value.Fields(fields);
        Records.requireWithinLimit(value.size(), record.span());
        return value;
    }

    static Diagnostic repeated(Expr.Name field) {
        return new Diagnostic(
                Problem.DUPLICATE_NAME, field.span(), "the record has two fields called '" + field.text() + "'");
    }

    private boolean add(Expr.Member member, Operand operand, Map<String, Value> fields) {
        if (member.name().isPresent()) {
            fields.put(member.name().get().text(), context.steps().tensors(operand));
        } else if (operand.value() instanceof Value.Fields spread) {
            fields.putAll(spread.fields());
        } else {
            throw operand.wrongKind("'...' takes a record");
        }
        return true;
    }

    Value field(Operand target, Expr.Name field) {
        context.reporter().note(new Fact.Field(field.span(), false));
        if (target.isInvalid()) {
            return target.value();
        }
        if (!(target.value() instanceof Value.Fields(var fields))) {
            Rejection error = target.wrongKind("'" + field.text() + "' can be read only from a record");
            String tensor = target.span().excerpt(40);
            throw switch (field.text()) {
                case "T" -> error.hint("write transpose(" + tensor + ")");
                case "shape", "size" -> error.hint("write dim(" + tensor + ", axis)");
                case "ndim" -> error.hint("write rank(" + tensor + ")");
                default -> error;
            };
        }
        Value value = fields.get(field.text());
        if (value == null) {
            throw target.noField(field.text(), field.span());
        }
        return value;
    }
}
