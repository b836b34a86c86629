/* Householder reflections, I - v v^T, where v has a length of sqrt(2) or is 0. A matrix of them has one in each row,
 * with zeros before its diagonal. They act on rows, so a QR factorisation works on the transpose. */
#pragma once

#include "matrix.h"

/* The reflection takes x to (length, 0, 0, ...), and its v is (x - that) * factor. */
typedef struct {
    real length, factor;
} reflection;

/* Overwrites x with v. */
reflection numerics_reflection(real *x, int64_t count);

/* What the functions below take, for rows of this length. */
int64_t numerics_reflection_room(int64_t rows, int64_t length);

/* Makes `a` lower triangular, and leaves the reflections that did so in `v`. Above its diagonal `a` is left undefined.
 */
void numerics_triangulate(worker w, matrix a, matrix v);

/* Applies the reflections from the last to the first. That turns rows of the triangle's space into rows of the first
 * space. */
void numerics_reflect_back(worker w, matrix v, matrix rows);

/* The same for the first rows of the identity, which is less work. */
void numerics_form_rows(worker w, matrix v, matrix rows);
