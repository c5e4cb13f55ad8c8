/* What a file's variables are to each other: coordinates, and counts of buckets. */
#define _GNU_SOURCE /* for FNM_CASEFOLD */

#include <fnmatch.h>
#include <strings.h>

#include "base/words.h"
#include "io/netcdf_file.h"
#include "io/units.h"

enum { LONGEST_LIST = 4096 };

static const char *own_name(const variable *which)
{
    const char *slash = strrchr(which->name, '/');
    return slash ? slash + 1 : which->name;
}

/* In the same group. */
static variable *find_beside(const variable_set *set, const variable *which, const char *name)
{
    char path[2 * LONGEST_LIST];
    snprintf(path, sizeof path, "%.*s%s", (int)(own_name(which) - which->name), which->name, name);
    return find_variable(set, path);
}

static bool says_it_is_coordinate(const variable *which)
{
    /* WRF and MPAS do not follow CF, so theirs are known by name. */
    static const char *const names[] = {
        "lat",       "lon",     "latitude",  "longitude", "time",        "xtime",
        "xlat",      "xlong",   "xlat_?",    "xlong_?",   "zn[uw]",      "zgrid",
        "[xyz]Cell", "l??Cell", "[xyz]Edge", "l??Edge",   "[xyz]Vertex", "l??Vertex"};
    bool found = has_dimension(which, own_name(which)) || counts_from_epoch(which->units) ||
                 nc_inq_attid(which->group, which->id, "axis", NULL) == NC_NOERR;
    for (size_t n = 0; n < sizeof names / sizeof *names; n++)
        found |= fnmatch(names[n], own_name(which), FNM_CASEFOLD) == 0;
    return found || (*which->units == 'd' && (same_units(which->units, "degrees_north") ||
                                              same_units(which->units, "degrees_east")));
}

static void mark_those_named(const variable_set *set, const variable *which, const char *attribute)
{
    char names[LONGEST_LIST], *rest;
    netcdf_text(which->group, which->id, attribute, names, sizeof names);
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        variable *named = find_beside(set, which, name);
        if (named)
            named->is_coordinate = true;
    }
}

/* WRF's attribute, or else MPAS's. */
static double bucket_size_of(int id, const char *total)
{
    const bool is_rain = strncasecmp(total, "rain", strlen("rain")) == 0;
    char in_mpas[NC_MAX_NAME + 16];
    snprintf(in_mpas, sizeof in_mpas, "config_bucket_%s", is_rain ? total : "radt");
    return netcdf_number(id, NC_GLOBAL, is_rain ? "BUCKET_MM" : "BUCKET_J",
                         netcdf_number(id, NC_GLOBAL, in_mpas, 0));
}

static void find_total(int id, const variable_set *set, const variable *count)
{
    const char *name = own_name(count);
    variable *total = strncasecmp(name, "I_", 2) == 0 ? find_beside(set, count, name + 2) : NULL;
    if (!total || !holds_numbers(&total->coding) || !holds_numbers(&count->coding) ||
        (strncasecmp(name + 2, "rain", 4) != 0 && strncasecmp(name + 2, "ac", 2) != 0))
        return;
    total->buckets = count;
    total->bucket_size = bucket_size_of(id, name + 2);
}

void netcdf_find_relations(int id, variable_set *set)
{
    for (variable *which = set->variables; which < set->variables + set->count; which++) {
        which->is_coordinate |= says_it_is_coordinate(which);
        mark_those_named(set, which, "coordinates");
        mark_those_named(set, which, "bounds");
        find_total(id, set, which);
    }
}
