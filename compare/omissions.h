/* The only reasons for which a variable is not judged. */
#ifndef WSM5_COMPARE_OMISSIONS_H
#define WSM5_COMPARE_OMISSIONS_H

#include "compare/pairing.h"

omission reason_to_omit(const pairing *files, const match *pair);

#endif
