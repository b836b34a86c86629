package org.mg.codegen.mlir.syntax;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the form that any operation may have: {@code "name"(%a) <{properties}> ({region}) {attributes} : (A) -> R} */
record GenericFormParser(OpDraft op, Cursor in) {
    /** In the order of the numbers that the generic form has for them. */
    private static final Map<String, List<String>> PREDICATES = Map.of(
            "arith.cmpf",
            List.of("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(" ")),
            "arith.cmpi",
            List.of("eq ne slt sle sgt sge ult ule ugt uge".split(" ")));

    /** Gives the results' types. */
    List<MlirType> read() {
        op.readOperands("(", ")");
        if (in.accept("<")) {
            op.readAttributes();
            in.expect(">");
        }
        if (in.accept("(")) {
            // A named operation's payload follows from its name, and an empty region stands for none.
            boolean isImplied = OpSyntax.of(op.name).equals(Optional.of(OpSyntax.NAMED))
                    || op.name.equals("linalg.transpose")
                    || op.name.equals("linalg.broadcast");
            List<MlirRegion> regions = in.separated(() -> op.parser.region(List.of()));
            int most = op.name.equals("scf.if") || op.name.equals("scf.while") ? 2 : 1;
            if (regions.size() > most) {
                throw op.misfit("cannot have " + regions.size() + " regions");
            }
            while (!regions.isEmpty()
                    && (isImplied || regions.getLast().operations().isEmpty())) {
                regions.removeLast();
            }
            op.regions.addAll(regions);
            in.expect(")");
        }
        op.readAttributes();
        op.attributes.remove("operandSegmentSizes");
        List<String> predicates = PREDICATES.getOrDefault(op.name, List.of());
        if (op.attributes.get("predicate") instanceof Attribute.Whole(long code, MlirType _)
                && code >= 0
                && code < predicates.size()) {
            op.attributes.put("predicate", new Attribute.Text(predicates.get((int) code)));
        }
        in.expect(":");
        return op.readSignature();
    }
}
