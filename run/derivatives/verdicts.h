#pragma once

#include "run/derivatives/checks.h"

void print_check_headings(void);
/* A row for each check of the scheme. Returns how many failed. */
int print_findings(wsm5_scheme scheme, const findings *found);
