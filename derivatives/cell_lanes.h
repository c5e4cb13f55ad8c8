/* What a cell's steps take from an open level, as ROW(member). They change the first few. */
#pragma once

/* clang-format off */
#define FOR_EACH_CELL_RESULT(ROW) ROW(host.th) ROW(x.qv) ROW(x.qc) ROW(x.qr) ROW(x.qi) ROW(x.qs) ROW(x.qg) ROW(x.qh)
#define FOR_EACH_CELL_INPUT(ROW) \
    FOR_EACH_CELL_RESULT(ROW) ROW(x.warming) ROW(x.p) ROW(x.density) ROW(x.per_density) ROW(x.per_cp) ROW(x.lv) \
    ROW(x.first.celsius) ROW(x.first.per_kelvin) ROW(x.first.one_minus_tau) ROW(x.log_tau) ROW(x.freezing_qr)
/* clang-format on */

#define ONE_MORE(member) +1 /* NOLINT(bugprone-macro-parentheses) */
enum {
    CELL_RESULTS = FOR_EACH_CELL_RESULT(ONE_MORE),
    CELL_INPUTS = FOR_EACH_CELL_INPUT(ONE_MORE),
    KEPT_LANES = CELL_INPUTS + 1 /* of each cell, by the adjoint */
};
