/* Whether a result can be held against an input at all. */
#include <inttypes.h>
#include <math.h>

#include "base/error.h"
#include "explain/explain.h"

static wsm5_status check_field(const subject *asked, field_id field, wsm5_error *error)
{
    const field_view *has = &asked->result[field], needs = view_of(&asked->input, field);
    const field_info *info = &wsm5_fields[field];
    if (!has->data && needs.data && info->has_levels && info->role == ROLE_UPDATED)
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the result lacks %s", info->name);
    if (has->data && (has->ni != needs.ni || has->nk != needs.nk || has->nj != needs.nj))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT,
                         "the result's %s is %" PRId64 " x %" PRId64 " x %" PRId64
                         " (i, k, j), but the input's %" PRId64 " x %" PRId64 " x %" PRId64,
                         info->name, has->ni, has->nk, has->nj, needs.ni, needs.nk, needs.nj);
    return WSM5_OK;
}

static bool holds_only_floats(const field_view *view)
{
    FOR_EACH_CELL (view) {
        const double value = view_at(view, i, k, j);
        if (isfinite(value) && value != (float)value)
            return false;
    }
    return true;
}

wsm5_status subject_open(subject *asked, wsm5_error *error)
{
    const wsm5_config config = {sizeof config, .scheme = asked->scheme};
    asked->input = wsm5_keeping(&asked->input, ROLE_READ | ROLES_STEPPED);
    WSM5_TRY(wsm5_create(&config, &asked->context, error));
    WSM5_TRY(wsm5_set_constants(asked->context, &asked->constants, error));
    WSM5_TRY(wsm5_check(asked->context, &asked->input, asked->dt, error));
    if (has_no_columns(&asked->input))
        return wsm5_fail(error, WSM5_BAD_ARGUMENT, "the input has no columns");
    asked->precision = WSM5_SINGLE;
    for (field_id field = 0; field < FIELD_COUNT; field++) {
        if (!wsm5_fields[field].written || !wsm5_field(&asked->input, field))
            asked->result[field] = (field_view){0};
        WSM5_TRY(check_field(asked, field, error));
        /* Theta may have had its 300 K added in double. */
        if (field != FIELD_TH && asked->result[field].precision == WSM5_DOUBLE &&
            !holds_only_floats(&asked->result[field]))
            asked->precision = WSM5_DOUBLE;
    }
    return WSM5_OK;
}

void subject_close(subject *asked)
{
    wsm5_destroy(asked->context);
    asked->context = NULL;
}
