/* The kernels for any processor. */
#include "pen/kernels.h"
#include "pen/oblong.h"
#include "pen/rows.h"
#include "pen/sweep.h"

const fl_kernels fl_narrow_kernels = FL_KERNELS;
