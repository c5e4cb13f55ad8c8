#include "io/wrf_variables.h"

#define AS_OUTPUT(unused, id, name, from, to, meaning, source)                                     \
    [FIELD_##id] = {#id, "kg kg-1 s-1", meaning, 0, NULL},

/* Users' files have these names, so a row may be added but never changed. */
const wrf_output wrf_outputs[FIELD_COUNT] = {
    [FIELD_TH] = {"T", "K", "dry potential temperature minus 300 K", 300, "theta"},
    [FIELD_Q] = {"QVAPOR", "kg kg-1", "mixing ratio of water vapour", 0, "qv"},
    [FIELD_QC] = {"QCLOUD", "kg kg-1", "mixing ratio of cloud water", 0, "qc"},
    [FIELD_QR] = {"QRAIN", "kg kg-1", "mixing ratio of rain", 0, "qr"},
    [FIELD_QI] = {"QICE", "kg kg-1", "mixing ratio of cloud ice", 0, "qi"},
    [FIELD_QS] = {"QSNOW", "kg kg-1", "mixing ratio of snow", 0, "qs"},
    [FIELD_QG] = {"QGRAUP", "kg kg-1", "mixing ratio of graupel", 0, "qg"},
    [FIELD_QH] = {"QHAIL", "kg kg-1", "mixing ratio of hail", 0, NULL},
    [FIELD_RAIN] = {"RAINNC", "mm", "running total of all precipitation", 0, "rainnc"},
    [FIELD_RAINNCV] = {"RAINNCV", "mm", "all precipitation of the last step", 0, "rainncv"},
    [FIELD_SR] = {"SR", "-", "frozen share of the last step's precipitation", 0, "sr"},
    [FIELD_SNOW] = {"SNOWNC", "mm", "running total of snow and ice", 0, "snownc"},
    [FIELD_SNOWNCV] = {"SNOWNCV", "mm", "snow and ice of the last step", 0, "snowncv"},
    [FIELD_GRAUPEL] = {"GRAUPELNC", "mm", "running total of graupel", 0, "graupelnc"},
    [FIELD_GRAUPELNCV] = {"GRAUPELNCV", "mm", "graupel of the last step", 0, "graupelncv"},
    [FIELD_HAIL] = {"HAILNC", "mm", "running total of hail", 0, NULL},
    [FIELD_HAILNCV] = {"HAILNCV", "mm", "hail of the last step", 0, NULL},
    [FIELD_REFL_10CM] = {"REFL_10CM", "dBZ", "radar reflectivity at 10 cm", 0, "refl10cm"},
    [FIELD_RE_CLOUD] = {"RE_CLOUD", "m", "effective radius of cloud water", 0, "re_cloud"},
    [FIELD_RE_ICE] = {"RE_ICE", "m", "effective radius of cloud ice", 0, "re_ice"},
    [FIELD_RE_SNOW] = {"RE_SNOW", "m", "effective radius of snow", 0, "re_snow"},
    [FIELD_HEATING] = {"LATENT_HEATING", "K s-1", "latent heating", 0, NULL},
    FOR_EACH_RATE(AS_OUTPUT, )};
