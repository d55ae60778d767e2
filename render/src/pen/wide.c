/* The kernels for processors with AVX2, which the build turns on for this file alone. */
#include "pen/kernels.h"
#include "pen/oblong.h"
#include "pen/rows.h"
#include "pen/sweep.h"

const fl_kernels fl_wide_kernels = FL_KERNELS;
