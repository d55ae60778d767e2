/* Takes matrices apart, blends the parts and puts them together.
 * https://drafts.csswg.org/css-transforms-2/#matrix-interpolation */
#include "animation/interpolate.h"

#include <math.h>

enum { X, Y, Z, W };

typedef struct {
    double translation[3], scale[3];
    double skew[3];        /* of y along x, of z along x, of z along y */
    double perspective[4]; /* the last row of a matrix that is otherwise the identity */
    double rotation[4];    /* a quaternion */
} parts;

static double dot(const double *a, const double *b) {
    return a[X] * b[X] + a[Y] * b[Y] + a[Z] * b[Z];
}

static double determinant(const double *a, const double *b, const double *c) {
    return a[X] * (b[Y] * c[Z] - b[Z] * c[Y]) + a[Y] * (b[Z] * c[X] - b[X] * c[Z]) +
           a[Z] * (b[X] * c[Y] - b[Y] * c[X]);
}

/* Cramer's rule, for the row that turns the affine part of the matrix into the whole. */
static void find_perspective(const fl_matrix_3d *m, double volume, parts *found) {
    for (int i = X; i <= Z; i++) {
        fl_matrix_3d changed = *m;
        for (int column = X; column <= Z; column++)
            changed.at[column][i] = m->at[column][W];
        found->perspective[i] = determinant(changed.at[X], changed.at[Y], changed.at[Z]) / volume;
    }
    found->perspective[W] = 1 - dot(found->perspective, m->at[W]);
}

/* It starts from the largest component, since dividing by a small one would magnify the rounding. */
static void find_rotation(const fl_matrix_3d *m, double *q) {
    double xx = m->at[X][X], yy = m->at[Y][Y], zz = m->at[Z][Z];
    double xy = m->at[X][Y] + m->at[Y][X], xz = m->at[X][Z] + m->at[Z][X], yz = m->at[Y][Z] + m->at[Z][Y];
    double xw = m->at[Y][Z] - m->at[Z][Y], yw = m->at[Z][X] - m->at[X][Z], zw = m->at[X][Y] - m->at[Y][X];
    const double products[4][4] = {{1 + xx - yy - zz, xy, xz, xw},
                                   {xy, 1 - xx + yy - zz, yz, yw},
                                   {xz, yz, 1 - xx - yy + zz, zw},
                                   {xw, yw, zw, 1 + xx + yy + zz}};
    int largest = W;
    for (int i = X; i <= Z; i++)
        largest = products[i][i] > products[largest][largest] ? i : largest;
    double divisor = copysign(2 * sqrt(products[largest][largest]), products[largest][W]);
    for (int i = X; i <= W; i++)
        q[i] = products[largest][i] / divisor;
}

static bool is_flat(const fl_matrix_3d *m) {
    return m->at[X][Z] == 0 && m->at[Y][Z] == 0 && m->at[Z][X] == 0 && m->at[Z][Y] == 0 && m->at[Z][Z] == 1 &&
           m->at[W][Z] == 0;
}

/* Leaves only the rotation in the first three columns. A mirrored flat matrix flips one axis, so that it
 * stays flat on the way; any other flips all three. */
static void find_scale_and_skew(fl_matrix_3d *m, bool is_mirrored, parts *found) {
    int flipped = !is_flat(m) ? W : m->at[X][X] < m->at[Y][Y] ? X : Y;
    for (int column = X; column <= Z; column++) {
        double *axis = m->at[column], along[2] = {0};
        for (int earlier = X; earlier < column; earlier++) {
            along[earlier] = dot(axis, m->at[earlier]);
            for (int row = X; row <= Z; row++)
                axis[row] -= along[earlier] * m->at[earlier][row];
        }
        double scale = sqrt(dot(axis, axis)) * (is_mirrored && (flipped == W || flipped == column) ? -1 : 1);
        for (int row = X; row <= Z; row++)
            axis[row] /= scale;
        for (int earlier = X; earlier < column; earlier++)
            found->skew[column - 1 + earlier] = along[earlier] / scale;
        found->scale[column] = scale;
    }
}

static bool take_apart(fl_matrix_3d m, parts *found) {
    double size = m.at[W][W];
    for (int i = 0; i < 16; i++)
        m.at[i / 4][i % 4] /= size;
    double volume = determinant(m.at[X], m.at[Y], m.at[Z]);
    if (!isnormal(volume))
        return false;
    find_perspective(&m, volume, found);
    memcpy(found->translation, m.at[W], sizeof found->translation);
    find_scale_and_skew(&m, volume < 0, found);
    find_rotation(&m, found->rotation);
    return true;
}

static fl_matrix_3d put_together(const parts *p) {
    double x = p->rotation[X], y = p->rotation[Y], z = p->rotation[Z], w = p->rotation[W];
    const double turned[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                                 {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                                 {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
    fl_matrix_3d m;
    for (int row = X; row <= Z; row++) {
        m.at[X][row] = p->scale[X] * turned[X][row];
        m.at[Y][row] = p->scale[Y] * (turned[Y][row] + p->skew[0] * turned[X][row]);
        m.at[Z][row] =
            p->scale[Z] * (turned[Z][row] + p->skew[1] * turned[X][row] + p->skew[2] * turned[Y][row]);
        m.at[W][row] = p->translation[row];
    }
    for (int column = X; column <= W; column++)
        m.at[column][W] = dot(p->perspective, m.at[column]) + (column == W ? p->perspective[W] : 0);
    return m;
}

/* The shorter way round. */
static void interpolate_rotations(double *a, const double *b, double progress) {
    double cosine = dot(a, b) + a[W] * b[W], angle = acos(fmin(fabs(cosine), 1));
    if (angle < 1e-6)
        return;
    double a_share = sin((1 - progress) * angle) / sin(angle), b_share = sin(progress * angle) / sin(angle);
    for (int i = X; i <= W; i++)
        a[i] = a[i] * a_share + b[i] * (cosine < -1e-9 ? -b_share : b_share);
}

static void add_rotations(double *a, const double *b) {
    const double product[4] = {a[W] * b[X] + a[X] * b[W] + a[Y] * b[Z] - a[Z] * b[Y],
                               a[W] * b[Y] + a[Y] * b[W] + a[Z] * b[X] - a[X] * b[Z],
                               a[W] * b[Z] + a[Z] * b[W] + a[X] * b[Y] - a[Y] * b[X],
                               a[W] * b[W] - dot(a, b)};
    memcpy(a, product, sizeof product);
}

static void weigh(double *a, const double *b, size_t count, double neutral, const fl_blend *blend) {
    for (size_t i = 0; i < count; i++)
        a[i] = neutral + (a[i] - neutral) * blend->a + (b[i] - neutral) * blend->b;
}

fl_matrix_3d fl_blend_matrices(const fl_matrix_3d *a, const fl_matrix_3d *b, const fl_blend *blend) {
    parts first, second;
    if (!take_apart(*a, &first) || !take_apart(*b, &second))
        return blend->b >= 0.5 ? *b : *a;
    weigh(first.translation, second.translation, 3, 0, blend);
    weigh(first.scale, second.scale, 3, 1, blend);
    weigh(first.skew, second.skew, 3, 0, blend);
    weigh(first.perspective, second.perspective, 3, 0, blend);
    weigh(&first.perspective[W], &second.perspective[W], 1, 1, blend);
    if (blend->a == 1 && blend->b == 1)
        add_rotations(first.rotation, second.rotation);
    else
        interpolate_rotations(first.rotation, second.rotation, blend->b);
    return put_together(&first);
}
