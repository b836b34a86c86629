package org.mg.codegen.backend.host;

import org.mg.dsl.program.Form;
import org.mg.dsl.shape.ElementType;

/** What a header calls the tensors of a precision. Each has its own names, so that one program can use both. */
record CTypes(String element, String inC, String matrix, String tensor) {
    static CTypes of(ElementType precision) {
        return switch (precision) {
            case F64 -> new CTypes("double", "mg_tensor", "Matrix", "Tensor");
            case F32 -> new CTypes("float", "mg_tensor_f32", "MatrixF32", "TensorF32");
        };
    }

    static boolean isMatrix(Form form) {
        return form.equals(new Form.Tensor(2));
    }

    String inCpp(Form form) {
        return isMatrix(form) ? matrix : tensor;
    }
}
