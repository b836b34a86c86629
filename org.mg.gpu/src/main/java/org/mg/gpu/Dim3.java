package org.mg.gpu;

/** The extents of a grid or a block, or a position in one. */
public record Dim3(int x, int y, int z) {
    public static Dim3 of(int x) {
        return new Dim3(x, 1, 1);
    }

    public long count() {
        return (long) x * y * z;
    }

    /** The position with this linear index, where x varies fastest. */
    public Dim3 position(long index) {
        return new Dim3((int) (index % x), (int) (index / x % y), (int) (index / x / y));
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ", " + z + ")";
    }
}
