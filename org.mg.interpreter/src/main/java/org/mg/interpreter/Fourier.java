package org.mg.interpreter;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The discrete Fourier transform: by halving for a power of two, and as Bluestein's convolution for any other length. */
final class Fourier {
    private record Complex(double re, double im) {
        static final Complex ZERO = new Complex(0, 0);

        static Complex turned(long steps, long perTurn) {
            double angle = -2 * Math.PI * (double) (steps % perTurn) / (double) perTurn;
            return new Complex(StrictMath.cos(angle), StrictMath.sin(angle));
        }

        Complex plus(Complex other) {
            return new Complex(re + other.re, im + other.im);
        }

        Complex times(Complex other) {
            return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
        }

        Complex scaled(double factor) {
            return new Complex(re * factor, im * factor);
        }

        Complex conjugate() {
            return new Complex(re, -im);
        }
    }

    private Fourier() {}

    /** Its matrix is {@code c + i s}, and both parts are symmetric. So a cotangent goes back through the same transform. */
    static List<Node> of(Node re, Node im) {
        List<Complex> y = transformed(tabulate(re.data().length, j -> new Complex(re.data()[j], im.data()[j])));
        Node zeros = Primitives.tabulate(re.shape(), _ -> 0);
        return List.of(
                Node.of(
                        re.shape(),
                        y.stream().mapToDouble(Complex::re).toArray(),
                        List.of(
                                new Node.Edge(re, (g, _, _) -> of(g, zeros).getFirst()),
                                new Node.Edge(im, (g, _, _) -> of(zeros, g).getFirst()))),
                Node.of(
                        re.shape(),
                        y.stream().mapToDouble(Complex::im).toArray(),
                        List.of(
                                new Node.Edge(re, (g, _, _) -> of(g, zeros).getLast()),
                                new Node.Edge(im, (g, _, _) -> of(zeros, g).getLast()))));
    }

    private static List<Complex> tabulate(int length, IntFunction<Complex> element) {
        return IntStream.range(0, length).mapToObj(element).toList();
    }

    private static List<Complex> transformed(List<Complex> x) {
        int n = x.size();
        if (n <= 1) {
            return x;
        } else if (Integer.bitCount(n) > 1) {
            return convolved(x);
        }
        List<Complex> even = transformed(tabulate(n / 2, j -> x.get(2 * j)));
        List<Complex> odd = transformed(tabulate(n / 2, j -> x.get(2 * j + 1)));
        return tabulate(n, k -> even.get(k % (n / 2)).plus(odd.get(k % (n / 2)).times(Complex.turned(k, n))));
    }

    private static List<Complex> convolved(List<Complex> x) {
        int n = x.size();
        int padded = 4 * Integer.highestOneBit(n);
        List<Complex> chirp = tabulate(n, j -> Complex.turned((long) j * j, 2L * n));
        List<Complex> a = transformed(tabulate(padded, j -> j < n ? x.get(j).times(chirp.get(j)) : Complex.ZERO));
        List<Complex> b = transformed(tabulate(
                padded,
                j -> Math.min(j, padded - j) < n
                        ? chirp.get(Math.min(j, padded - j)).conjugate()
                        : Complex.ZERO));
        List<Complex> back =
                transformed(tabulate(padded, k -> a.get(k).times(b.get(k)).conjugate()));
        return tabulate(n, k -> back.get(k).conjugate().scaled(1.0 / padded).times(chirp.get(k)));
    }
}
