/* The only reasons for which a variable is not judged. */
#pragma once

#include "compare/pairing.h"

omission reason_to_omit(const pairing *files, const match *pair);
