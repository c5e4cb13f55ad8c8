#include "run/timing/workload.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/integers.h"

/* Replicas stay within what a large GPU's cache holds, as the one domain would. */
static const double replica_bytes = 20e6;

static wsm5_status open_scalar(wsm5_scheme scheme, const dataset *data, wsm5_context **context,
                               wsm5_error *error)
{
    wsm5_config config = WSM5_CONFIG_INIT;
    config.scheme = scheme;
    config.backend = WSM5_BACKEND_SCALAR;
    WSM5_TRY(wsm5_create(&config, context, error));
    return wsm5_set_constants(*context, &data->constants, error);
}

static wsm5_status check_tile(const workload *load, const char *path, wsm5_error *error)
{
    wsm5_context *context = NULL;
    wsm5_status status = open_scalar(load->shape.scheme, &load->tile, &context, error);
    if (status == WSM5_OK)
        status = wsm5_check(context, &load->tile.state, load->shape.dt, error);
    wsm5_destroy(context);
    return in_file(path, status, error);
}

/* The tile, stepped by the scalar back end and then repeated to nj rows of the full width. */
static wsm5_status scalar_result(const workload *load, wsm5_precision precision, int64_t nj,
                                 dataset *result, wsm5_error *error)
{
    dataset stepped;
    WSM5_TRY(dataset_convert(&load->tile, precision, &stepped, error));
    wsm5_context *context = NULL;
    wsm5_status status = open_scalar(load->shape.scheme, &stepped, &context, error);
    if (status == WSM5_OK)
        status = wsm5_step(context, &stepped.state, load->shape.dt, error);
    if (status == WSM5_OK)
        status = dataset_resize(&stepped, load->shape.ni, nj, result, error);
    wsm5_destroy(context);
    dataset_free(&stepped);
    return status;
}

static void replace_tile(workload *load, const dataset *tile)
{
    dataset_free(&load->tile);
    load->tile = *tile;
}

static wsm5_status fit_tile(workload *load, const workload_spec *spec, wsm5_error *error)
{
    const char *path = spec->input.path;
    workload_shape *shape = &load->shape;
    const wsm5_state *tile = &load->tile.state;
    dataset changed;
    if (shape->ni < tile->ni || shape->nj < tile->nj) {
        WSM5_TRY(dataset_resize(&load->tile, smaller(shape->ni, tile->ni),
                                smaller(shape->nj, tile->nj), &changed, error));
        replace_tile(load, &changed);
    }
    WSM5_TRY(check_tile(load, path, error));
    if (shape->nk != tile->nk) {
        WSM5_TRY(interpolate_levels(&load->tile, shape->nk, &changed, error));
        replace_tile(load, &changed);
        WSM5_TRY(check_tile(load, path, error));
    }
    if (spec->levels_fastest) { /* with the columns in the order of the dense grid */
        WSM5_TRY(dataset_resize(&load->tile, shape->ni, tile->nj, &changed, error));
        replace_tile(load, &changed);
        WSM5_TRY(put_levels_fastest(&load->tile, &changed, error));
        replace_tile(load, &changed);
        shape->nj *= shape->ni;
        shape->ni = 1;
    }
    const int roles = (shape->diagnostics ? ROLE_DIAGNOSTIC : 0) | (shape->rates ? ROLE_RATE : 0);
    return dataset_add_fields(&load->tile, fields_of_scheme(shape->scheme, roles), error);
}

const char *scheme_lacks(const workload_spec *spec, wsm5_scheme scheme)
{
    if (spec->diagnostics && !scheme_has_any(scheme, ROLE_DIAGNOSTIC))
        return "--diag goes with a scheme that has diagnostics";
    return spec->rates && !scheme_has_any(scheme, ROLE_RATE)
               ? "--rates goes with a scheme that has rates"
               : NULL;
}

wsm5_status workload_open(const workload_spec *spec, workload *load, wsm5_error *error)
{
    memset(load, 0, sizeof *load);
    const char *path = spec->input.path;
    const read_options reading = input_read_options(&spec->input);
    WSM5_TRY(dataset_read_input(path, &reading, &load->tile, error));
    WSM5_TRY(input_settle_dt(&spec->input, &load->tile, error));
    if (spec->print_notes)
        print_notes(&load->tile);

    const wsm5_state *tile = &load->tile.state;
    workload_shape *shape = &load->shape;
    *shape = (workload_shape){.scheme = (wsm5_scheme)spec->input.scheme,
                              .precision = tile->precision,
                              .diagnostics = spec->diagnostics,
                              .rates = spec->rates,
                              .cold = spec->cold,
                              .ni = spec->size[0] ? spec->size[0] : tile->ni,
                              .nk = spec->levels ? spec->levels : tile->nk,
                              .nj = spec->size[1] ? spec->size[1] : tile->nj,
                              .dt = load->tile.delt};
    snprintf(shape->name, sizeof shape->name, "%s", base_name(path));

    WSM5_TRY(fit_tile(load, spec, error));
    WSM5_TRY(dataset_resize(&load->tile, shape->ni, tile->nj, &load->band, error));
    /* NaN in what a step only writes, so that an earlier result cannot pass for a new one. */
    for (field_id field = 0; field < FIELD_COUNT; field++)
        if (!wsm5_fields[field].read && wsm5_field(&load->band.state, field))
            memset(wsm5_field(&load->band.state, field), 0xFF,
                   array_bytes(&load->band.state, field));
    return scalar_result(load, shape->precision, tile->nj, &load->expected, error);
}

void workload_close(workload *load)
{
    dataset_free(&load->tile);
    dataset_free(&load->band);
    dataset_free(&load->expected);
    domain_free(&load->on_host[MEMORY_ORDINARY]);
    domain_free(&load->on_host[MEMORY_PAGE_LOCKED]);
    domain_free(&load->band_on_device);
    for (int n = 0; n < MOST_REPLICAS; n++)
        domain_free(&load->replicas[n]);
}

static wsm5_status place_on_device(workload *load, wsm5_error *error)
{
    const wsm5_state *band = &load->band.state;
    if (!load->band_on_device.block.offset) {
        WSM5_TRY(domain_allocate(band, band->nj, MEMORY_DEVICE, &load->band_on_device, error));
        WSM5_TRY(domain_restore(&load->band_on_device, band, error));
    }
    const double that_fit = replica_bytes / state_bytes(band, load->shape.nj);
    const int wanted = (int)fmin(fmax(that_fit, 1), MOST_REPLICAS);
    for (; load->replica_count < wanted; load->replica_count++)
        WSM5_TRY(domain_allocate(band, load->shape.nj, MEMORY_DEVICE,
                                 &load->replicas[load->replica_count], error));
    return WSM5_OK;
}

wsm5_status workload_place(workload *load, memory_kind kind, wsm5_error *error)
{
    if (kind == MEMORY_DEVICE)
        return place_on_device(load, error);
    if (load->on_host[kind].block.offset)
        return WSM5_OK;
    return domain_allocate(&load->band.state, load->shape.nj, kind, &load->on_host[kind], error);
}

wsm5_status workload_restore(const workload *load, memory_kind kind, wsm5_error *error)
{
    WSM5_TRY(domain_restore(&load->on_host[kind], &load->band.state, error));
    if (load->shape.cold)
        domain_evict(&load->on_host[kind]);
    return WSM5_OK;
}

wsm5_status workload_reference(const workload *load, dataset *reference, wsm5_error *error)
{
    return scalar_result(load, WSM5_DOUBLE, load->shape.nj, reference, error);
}
