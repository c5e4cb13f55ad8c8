/* Units and dates, as NetCDF files spell them. */
#pragma once

#include <stdbool.h>

/* Whether equal numbers mean the same, as in "kg/kg" and "kg kg-1". Units that are left blank go
 * with any. Nothing is converted. */
bool same_units(const char *one, const char *other);

/* As in "hours since 2000-01-01". */
bool counts_from_epoch(const char *units);

/* Since 1970, of a date such as 2001-02-03_04:05:06; NaN for any other text. */
double seconds_of_date(const char *date);
