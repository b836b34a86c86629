package org.mg.codegen.mlir.read;

import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirException;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.util.Each;

/** Reads one function: its parameters and its regions. It hands every other operation to the reader of its kind. */
final class FunctionReader {
    private final ProgramReader program;
    private final MlirOp function;
    private final Builder out;
    private final ValueTable values;

    FunctionReader(ProgramReader program, MlirOp function) {
        this.program = program;
        this.function = function;
        this.out = new Builder(program.precision(), function.span());
        this.values = new ValueTable(out);
    }

    Func read() {
        Attribute.Signature signature = ProgramReader.signature(function);
        requireRanked(function, Each.concat(signature.inputs(), signature.results()));
        MlirRegion body = region(function, 0, signature.inputs());
        List<Symbol> sizes = new ArrayList<>();
        List<Tensor> parameters = new ArrayList<>();
        for (MlirValue argument : body.arguments()) {
            if (ValueTable.isInteger(argument.type())) {
                sizes.add(Symbol.unknownSize(function.span()));
                values.bind(argument, Dim.of(sizes.getLast()));
            } else {
                parameters.add(out.tensor(shapeOf(argument.type(), sizes)));
                values.bind(argument, parameters.getLast());
            }
        }
        List<Dim> sizeResults = new ArrayList<>();
        Block block = out.block(() -> {
            MlirOp end = operations(function, body, "func.return", signature.results());
            List<Tensor> results = values.allButSizes(end, end.operands());
            sizeResults.addAll(values.sizes(end, ValueTable.integers(end.operands())));
            if (function.text("sym_name").equals("main") && Each.any(sizeResults, status -> !status.is(0))) {
                program.warn(end, "what @main returns is ignored: the status is 0 unless a check fails");
            }
            results.stream()
                    .flatMap(result -> result.shape().dims().stream())
                    .filter(dim -> !dim.isStatic()
                            && dim.asSymbol()
                                    .filter(Symbol::isDimension)
                                    .filter(sizes::contains)
                                    .isEmpty())
                    .distinct()
                    .forEach(sizeResults::add);
            return results;
        });
        return new Func(
                new Func.Head(program.nameOf(function), sizes, parameters, out.element(), function.span()),
                block,
                sizeResults);
    }

    /** Adds a new symbol for each question mark. */
    private Shape shapeOf(MlirType type, List<Symbol> symbols) {
        List<Dim> dims = new ArrayList<>();
        for (long size : type instanceof MlirType.Ranked(var _, List<Long> sizes) ? sizes : List.<Long>of()) {
            if (size == MlirType.Ranked.UNKNOWN) {
                symbols.add(Symbol.unknownDimension(function.span()));
            }
            dims.add(size == MlirType.Ranked.UNKNOWN ? Dim.of(symbols.getLast()) : Dim.of(size));
        }
        return new Shape(dims);
    }

    static MlirRegion region(MlirOp op, int position, List<MlirType> arguments) {
        if (position >= op.regions().size()) {
            throw op.error(position == 0 ? "needs a region" : "needs a second region");
        }
        MlirRegion region = op.regions().get(position);
        if (!MlirValue.types(region.arguments()).equals(arguments)) {
            throw op.error("needs a region whose arguments are named, and have the types " + arguments);
        }
        return region;
    }

    /** Reads all but the terminator, and gives that. */
    MlirOp operations(MlirOp owner, MlirRegion region, String terminator, List<MlirType> results) {
        MlirOp end = Terminators.of(owner, region, terminator, results);
        for (MlirOp op : region.operations().subList(0, region.operations().size() - 1)) {
            try {
                operation(op);
            } catch (ArithmeticException _) {
                throw new MlirException(Problem.LIMIT, op.span(), "a size here is past the limit of 2^62");
            }
        }
        out.at(end.span());
        return end;
    }

    private void operation(MlirOp op) {
        out.at(op.span());
        if (op.name().equals("tensor.cast") && program.declaresPrinter() && isUnranking(op)) {
            values.bind(op.result(), values.tensor(op, op.operand(0)));
            return;
        }
        requireRanked(
                op,
                MlirValue.types(
                        op.name().equals("func.call") ? op.results() : Each.concat(op.operands(), op.results())));
        if (ControlReader.reads(op)) {
            new ControlReader(this, values, op).read();
        } else if (NestReader.reads(op)) {
            new NestReader(program, values, op).read();
        } else if (op.region().isPresent()) {
            throw op.error("cannot stand here with a region");
        } else if (ScalarOps.function(op.name()).filter(ScalarFunction::isDraw).isPresent()) {
            throw op.error("can stand only in a payload; mg.draw makes a tensor");
        } else if (op.name().equals("func.call")) {
            new CallReader(program, values, op).read();
        } else if (!new TensorOps(values, op).read()
                && !new ShapeOps(values, op).read()
                && !new AlgorithmOps(values, op).read()
                && !new EffectOps(program, values, op).read()
                && !new TextOps(values, op).read()
                && !new NumberOps(values, op).read()) {
            throw op.error("cannot stand here");
        }
    }

    private static boolean isUnranking(MlirOp cast) {
        return cast.operands().size() == 1
                && cast.results().size() == 1
                && cast.result().type() instanceof MlirType.Unranked;
    }

    private static void requireRanked(MlirOp op, List<MlirType> types) {
        for (MlirType type : types) {
            if (type instanceof MlirType.Unranked(ElementType element)) {
                throw op.error("has an unranked tensor; give its rank, as in tensor<?x?x" + element + ">");
            }
        }
    }
}
