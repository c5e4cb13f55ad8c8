/* The multiples of a few patterns that make up a difference in most of its cells. */
#include "explain/parts.h"

#include <math.h>
#include <string.h>

#include "base/quantile.h"

enum { PASSES = 14, MOST_FOR_MEDIAN = 2000 };

typedef double equations[MOST_SUSPECTS][MOST_SUSPECTS + 1];

/* Gauss and Jordan. A pattern that adds nothing to those before it gets 0. */
static void solve(equations rows, int count, double *solution)
{
    for (int n = 0; n < count; n++)
        rows[n][n] = rows[n][n] * (1 + 1e-12) + 1e-300;
    for (int pivot = 0; pivot < count; pivot++)
        for (int row = 0; row < count; row++) {
            const double share = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (int n = 0; n <= count; n++)
                rows[row][n] -= share * rows[pivot][n];
        }
    for (int n = 0; n < count; n++)
        solution[n] = isfinite(rows[n][count] / rows[n][n]) ? rows[n][count] / rows[n][n] : 0;
}

static double squared_size(const observation *cell, int count)
{
    double sum = 0;
    for (int n = 0; n < count; n++)
        sum += cell->patterns[n] * cell->patterns[n];
    return sum;
}

/* Reweighted least squares under Cauchy's loss. Its width starts at the typical multiple and
 * narrows, so that it ends on the multiples that the most cells share. */
void robust_regression(const observation *cells, int cell_count, int pattern_count, double *scratch,
                       double multiples[MOST_SUSPECTS])
{
    memset(multiples, 0, MOST_SUSPECTS * sizeof *multiples);
    int differing = 0;
    for (int n = 0; n < cell_count; n += 1 + cell_count / MOST_FOR_MEDIAN)
        if (fabs(cells[n].difference) > 1)
            scratch[differing++] =
                fabs(cells[n].difference) / sqrt(squared_size(&cells[n], pattern_count));
    double width = differing ? 2 * quantile(scratch, differing, 0.5) : 0;
    for (int pass = 0; pass < PASSES; pass++, width /= 2) {
        equations rows = {{0}};
        for (const observation *cell = cells; cell < cells + cell_count; cell++) {
            double left = cell->difference;
            for (int n = 0; n < pattern_count; n++)
                left -= multiples[n] * cell->patterns[n];
            const double weight =
                1 / (1 + left * left + width * width * squared_size(cell, pattern_count));
            for (int row = 0; row < pattern_count; row++) {
                for (int n = 0; n < pattern_count; n++)
                    rows[row][n] += weight * cell->patterns[row] * cell->patterns[n];
                rows[row][pattern_count] += weight * cell->patterns[row] * cell->difference;
            }
        }
        solve(rows, pattern_count, multiples);
    }
}
