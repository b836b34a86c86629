/**
 * Calls Mountain Goat from Java. This is the project's only public package: any other may change at any time.
 *
 * {@snippet :
 * try (Library library = Program.of("def square(a: tensor[n x n]) = a @ a").compile()) {
 *     Tensor a = Tensor.of(new double[] {1, 2, 3, 4}, 2, 2);
 *     double[] product = library.def("square").call(a).getFirst().toArray();
 * }
 * }
 *
 * <p>Any thread may use any object here. No argument may be null, and no result is.
 */
package org.mg.runtime.api;
