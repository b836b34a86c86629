package org.mg.codegen.mlir.syntax;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.ScalarFunction;

/** The ways in which operations are written, each with the operations that we know of that form. */
enum OpSyntax {
    /** {@code @f(%a: A) -> R {...}} */
    FUNCTION("func.func"),
    /** {@code @f(%a) : (A) -> R} */
    CALL("func.call"),
    /** {@code %a, %b {attributes} : A, B -> R}. Each elementwise function has such an operation too. */
    PLAIN("""
            func.return scf.yield linalg.yield mg.yield mg.scalar mg.matmul mg.contract mg.reduce mg.permute
            mg.broadcast mg.reshape mg.view mg.insert mg.add_into mg.gather mg.scatter_add mg.iota mg.from_size
            mg.read_size mg.stop_gradient mg.check_whole mg.assert mg.param mg.print mg.load mg.save
            mg.draw mg.exact"""),
    /** {@code %a : A to R} */
    CONVERSION("mg.transpose tensor.cast arith.index_cast arith.sitofp arith.uitofp arith.fptosi arith.extui"),
    /** {@code %a, %b : T} */
    UNIFORM("""
            arith.addf arith.subf arith.mulf arith.divf arith.negf arith.maximumf arith.minimumf arith.maxnumf
            arith.minnumf math.absf math.powf math.exp math.log math.log1p math.sqrt math.rsqrt math.tanh math.erf
            math.erfc math.expm1 math.atan2
            math.sin math.cos math.floor math.ceil math.fma arith.select arith.addi arith.subi arith.muli
            arith.floordivsi arith.maxsi arith.minsi arith.divsi arith.remsi
            arith.remf arith.andi arith.ori arith.xori mg.size_mod mg.check"""),
    /** {@code oge, %a, %b : T} */
    COMPARISON("arith.cmpf arith.cmpi"),
    /** {@code dense<[1.0]> : T} */
    CONSTANT("mg.constant arith.constant"),
    /** {@code (%n) : T} */
    EMPTY("tensor.empty"),
    /** {@code %a, %axis : A} */
    DIM("tensor.dim"),
    /** {@code %a[%i] : A} */
    EXTRACT("tensor.extract"),
    /** {@code %a [[0, 1]] output_shape [2, %n] : A into R} */
    REGROUPING("tensor.collapse_shape tensor.expand_shape"),
    /** {@code %a[0, %i] [2, 2] [1, 1] : A to R}, and {@code %a into %b[0, %i] [2, 2] [1, 1] : A into B} */
    SLICE("tensor.extract_slice tensor.insert_slice"),
    /** {@code %condition, "message"} */
    ASSERT("cf.assert"),
    /** {@code 0 : index} */
    LOOP_INDEX("linalg.index"),
    /** {@code %i = %low to %high step %step iter_args(%a = %first) -> (A) {...}} */
    FOR("scf.for"),
    /** {@code %condition -> (R) {...} else {...}} */
    IF("scf.if"),
    /** {@code (%a = %first) : (A) -> R {...} do {^bb0(%b: R): ...}} */
    WHILE("scf.while"),
    /** {@code (%condition) %a : A} */
    CONDITION("scf.condition"),
    /** {@code {attributes} -> R {...}} */
    KERNEL("mg.kernel"),
    /** {@code {attributes} ins(%a : A) outs(%b : R) {^bb0(...): ...} -> R} */
    GENERIC("linalg.generic mg.generic"),
    /** {@code ins(%a : A) outs(%b : R) -> R} */
    NAMED("""
            linalg.fill linalg.copy linalg.matmul linalg.batch_matmul linalg.matvec linalg.vecmat linalg.dot
            linalg.contract linalg.add linalg.sub linalg.mul linalg.div linalg.max linalg.min linalg.powf linalg.exp
            linalg.log linalg.sqrt linalg.abs linalg.negf linalg.tanh linalg.erf linalg.floor"""),
    /** {@code ins(%a : A) outs(%b : R) dimensions = [1] (%x: f64, %y: f64) {...}} */
    AXES("linalg.transpose linalg.broadcast linalg.reduce linalg.map");

    private static final Map<String, OpSyntax> BY_NAME = new HashMap<>();

    static {
        for (OpSyntax form : values()) {
            form.names
                    .lines()
                    .flatMap(line -> Splitter.on(' ').splitToStream(line))
                    .forEach(name -> BY_NAME.put(name, form));
        }
        for (ScalarFunction function : ScalarFunction.values()) {
            BY_NAME.put("mg." + function.mnemonic(), PLAIN);
        }
        for (Algorithm algorithm : Algorithm.values()) {
            BY_NAME.put("mg." + algorithm.mnemonic(), PLAIN);
        }
    }

    private final String names;

    OpSyntax(String names) {
        this.names = names;
    }

    static Optional<OpSyntax> of(String operation) {
        return Optional.ofNullable(BY_NAME.get(operation));
    }
}
