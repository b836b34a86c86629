package org.mg.codegen.backend.host;

import java.nio.file.Path;
import java.util.List;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Data;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.dsl.program.Complaint;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;

/** Calls from host code into the C runtime. */
record RuntimeCalls(Unit unit, Code code, Val context, SizeCode sizes) {
    /** The {@code mgrt_type} of the tensors. */
    Val type() {
        return Val.of(code.element().bytes());
    }

    Val allocate(Shape shape, Span span) {
        return allocate(code.element(), shape, span);
    }

    Val allocate(ElementType element, Shape shape, Span span) {
        return Statuses.requireMemory(
                code,
                code.call(
                        Type.POINTER,
                        "mgrt_allocate",
                        context,
                        Val.of(element.bytes()),
                        Val.of(shape.rank()),
                        sizes.array(shape.dims()),
                        site(span)));
    }

    void release(Val memory) {
        code.call(Type.VOID, "mgrt_release", context, memory);
    }

    /** @param operands in the host's memory */
    void perform(OpKind.Effect effect, Op op, List<Elements> operands) {
        Span span = op.span();
        switch (effect) {
            case OpKind.Check(Condition condition, Failure failure) ->
                code.when(
                        code.not(sizes.holds(condition)),
                        () -> require(
                                "mgrt_fail_check", unit.text(failure.template(span)), sizes.array(failure.sizes())));
            case OpKind.CheckWhole(Dim low, Dim high, String headline) ->
                require(
                        "mgrt_check_whole",
                        operands.getFirst().address(),
                        operands.getFirst().type(),
                        sizes.count(op.operand(0).shape()),
                        sizes.of(low),
                        sizes.of(high),
                        unit.text(headline),
                        site(span));
            case OpKind.DefineSize(var result, var operator, var left, var right) ->
                sizes.bind(result, sizes.apply(operator, left, right));
            case OpKind.ReadSize(Symbol result) -> {
                Elements size = operands.getFirst();
                if (size.element() == ElementType.F32) {
                    require(
                            "mgrt_check_whole",
                            size.address(),
                            size.type(),
                            Val.of(1),
                            Val.of(-Dim.MAX_SIZE),
                            Val.of(Dim.MAX_SIZE),
                            unit.text("mg.size: a size is too large"),
                            site(span));
                }
                sizes.bind(result, code.toInteger(size.first(code)));
            }
            case OpKind.Print(List<Printed> printed) -> {
                Items items = new Items(this, op, operands);
                printed.forEach(items::add);
                require("mgrt_print", items.array(), Val.of(printed.size()));
            }
            case OpKind.Assert(Complaint complaint) -> {
                Items items = new Items(this, op, operands);
                operands.forEach(_ -> items.add(new Printed.Tensor()));
                require("mgrt_assert", unit.text(complaint.at(span).encoded()), items.array());
            }
            case OpKind.Save(Printed value, Template path) -> {
                Items items = new Items(this, op, operands);
                items.add(value);
                items.add(new Printed.Text(path));
                require("mgrt_save", items.array(), site(span));
            }
            case OpKind.EnterLine(int line) -> code.call(Type.VOID, "mgrt_enter_line", Val.of(line));
            case OpKind.Load _, OpKind.Setting _, OpKind.Exact _ ->
                throw new IllegalArgumentException(effect + " has a result");
        }
    }

    Val address(OpKind.Given given, Op op) {
        return switch (given) {
            case OpKind.Constant(var values) -> unit.address(Data.Words.of(values, code.element()));
            case OpKind.Mapped(Path file) ->
                Statuses.requireMemory(
                        code,
                        code.call(
                                Type.POINTER,
                                "mgrt_map",
                                context,
                                type(),
                                unit.text(file.toString()),
                                sizes.count(op.result().shape()),
                                site(op.span())));
        };
    }

    Val load(OpKind.Load load, Span span) {
        Val shape = code.stack(Shape.MAX_RANK);
        Val data = Statuses.requireMemory(
                code,
                code.call(
                        Type.POINTER,
                        "mgrt_load",
                        context,
                        type(),
                        unit.text(load.path()),
                        load.member().map(unit::text).orElse(Val.nullPointer()),
                        Val.of(load.dimensions().size()),
                        shape,
                        site(span)));
        sizes.load(load.dimensions(), shape);
        return data;
    }

    /** As an f64. */
    Val setting(Parameter parameter) {
        return code.call(
                Type.F64,
                "mgrt_setting_or",
                context,
                unit.text(parameter.name()),
                Val.real(Parameter.number(parameter.preset())));
    }

    void require(String function, Val... arguments) {
        Statuses.require(code, function, context, arguments);
    }

    Val site(Span span) {
        return unit.text(span.toString());
    }
}
