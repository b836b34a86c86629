package org.mg.dsl.shape;

/** What the elements of a tensor are. All tensors of one program have the same. */
public enum ElementType {
    F64
}
