#pragma once

#include "run/timing/entrant.h"

extern const method cpu_tangent, cpu_adjoint, gpu_tangent, gpu_adjoint;
