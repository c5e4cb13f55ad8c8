/* The processes whose rates a step can report. They are also rows of the table of fields. */
#pragma once

#define SOURCES_NOTE                                                                               \
    "The sources are the papers and equation numbers that WRF cites, not checked against the\n"    \
    "papers; * marks our own attribution. docs/physics.md has the references."

/* ROW(what the caller passes, id, member of wsm5_state, the species that a positive rate takes from
 * and gives to, meaning, source). Sedimentation takes from none, which is COUNT, and mere heat has
 * neither. */
/* clang-format off */
#define FOR_EACH_RATE(ROW, with) \
    ROW(with, PSMLT, psmlt, QS, QR, "melting of snow", "HL A33; RH83 A25") \
    ROW(with, PGMLT, pgmlt, QG, QR, "melting of graupel", "HL A23; LFO 47") \
    ROW(with, PIMLT, pimlt, QI, QC, "melting of cloud ice", "HL A47; RH83 A28") \
    ROW(with, PIHMF, pihmf, QC, QI, "homogeneous freezing of cloud", "HL A45") \
    ROW(with, PIHTF, pihtf, QC, QI, "heterogeneous freezing of cloud", "HL A44; B53") \
    ROW(with, PSFRZ, psfrz, QR, QS, "freezing of rain", "HL A20; LFO 45; B53") \
    ROW(with, PGFRZ, pgfrz, QR, QG, "freezing of rain to graupel", "HL A20; LFO 45; B53") \
    ROW(with, PRAUT, praut, QC, QR, "cloud that turns to rain", "HDC 16") \
    ROW(with, PRACW, pracw, QC, QR, "cloud collected by rain", "HL A40; LFO 51") \
    ROW(with, PREVP, prevp, QR, Q, "evaporation of rain", "HDC 14") \
    ROW(with, PSACW, psacw, QC, QS, "cloud that rimes snow", "HL A7; LFO 24") \
    ROW(with, PSACW_R, psacw_r, QC, QR, "cloud shed by melting snow", "HL A7; LFO 24") \
    ROW(with, PGACW, pgacw, QC, QG, "cloud that rimes graupel", "HL A6; LFO 40") \
    ROW(with, PAACW_R, paacw_r, QC, QR, "cloud shed by melting snow and graupel", "DHL*") \
    ROW(with, PSAUT, psaut, QI, QS, "ice that turns to snow", "HDC 12") \
    ROW(with, PSACI, psaci, QI, QS, "ice collected by snow", "HDC 10") \
    ROW(with, PGACI, pgaci, QI, QG, "ice collected by graupel", "HL A17; LFO 41") \
    ROW(with, PRACI_S, praci_s, QI, QS, "ice collected by rain, to snow", "HL A15; LFO 25") \
    ROW(with, PRACI_G, praci_g, QI, QG, "ice collected by rain, to graupel", "HL A15; LFO 25") \
    ROW(with, PIACR_S, piacr_s, QR, QS, "rain collected by ice, to snow", "HL A19; LFO 26") \
    ROW(with, PIACR_G, piacr_g, QR, QG, "rain collected by ice, to graupel", "HL A19; LFO 26") \
    ROW(with, PSACR_S, psacr_s, QR, QS, "rain collected by snow, to snow", "HL A10; LFO 28") \
    ROW(with, PSACR_G, psacr_g, QR, QG, "rain collected by snow, to graupel", "HL A10; LFO 28") \
    ROW(with, PGACR, pgacr, QR, QG, "rain collected by graupel", "HL A12; LFO 42") \
    ROW(with, PRACS, pracs, QS, QG, "snow collected by rain", "HL A11; LFO 27") \
    ROW(with, PGAUT, pgaut, QS, QG, "snow that turns to graupel", "HL A4; LFO 37") \
    ROW(with, PIDEP, pidep, Q, QI, "deposition on ice", "HDC 9") \
    ROW(with, PSDEP, psdep, Q, QS, "deposition on snow", "HDC 14") \
    ROW(with, PGDEP, pgdep, Q, QG, "deposition on graupel", "HL A21; LFO 46") \
    ROW(with, PIGEN, pigen, Q, QI, "nucleation of ice", "HDC 7, 8; HL A50") \
    ROW(with, PSEML, pseml, QS, QR, "melting of snow by collected water", "HL A34") \
    ROW(with, PGEML, pgeml, QG, QR, "melting of graupel by collected water", "HL A24; RH84 A21, A22") \
    ROW(with, PSEVP, psevp, QS, Q, "evaporation of melting snow", "HL A35; RH83 A27") \
    ROW(with, PGEVP, pgevp, QG, Q, "evaporation of melting graupel", "HL A25; RH84 A19") \
    ROW(with, PCOND, pcond, Q, QC, "condensation of cloud", "HL A46; RH83 A6") \
    ROW(with, PHMLT, phmlt, QH, QR, "melting of hail", "BHT A22") \
    ROW(with, PHACW, phacw, QC, QH, "cloud that rimes hail", "BHT A8") \
    ROW(with, PHACW_R, phacw_r, QC, QR, "cloud shed by melting hail", "BHT A8") \
    ROW(with, PHACR, phacr, QR, QH, "rain collected by hail", "BHT A13") \
    ROW(with, PGACR_H, pgacr_h, QR, QH, "rain collected by graupel, to hail", "HL A12; LFO 42") \
    ROW(with, PHACI, phaci, QI, QH, "ice collected by hail", "BHT") \
    ROW(with, PHACS, phacs, QS, QH, "snow collected by hail", "BHT A14") \
    ROW(with, PHACG, phacg, QG, QH, "graupel collected by hail", "BHT A15") \
    ROW(with, PRACG, pracg, QG, QH, "graupel collected by rain", "BHT A17") \
    ROW(with, PHAUT, phaut, QG, QH, "graupel that turns to hail", "BHT A18") \
    ROW(with, PHDEP, phdep, Q, QH, "deposition on hail", "BHT A19") \
    ROW(with, PHEML, pheml, QH, QR, "melting of hail by collected water", "BHT A23") \
    ROW(with, PHEVP, phevp, QH, Q, "evaporation of melting hail", "BHT A20") \
    ROW(with, PFRZ, pfrz, COUNT, COUNT, "freezing of water that the wind lifts", "D89 B16") \
    ROW(with, PMLT, pmlt, COUNT, COUNT, "melting of snow at the melting level", "D89 B17") \
    ROW(with, RAIN_FALL, rain_fall, COUNT, QR, "gain of rain by its fall", "JH") \
    ROW(with, SNOW_FALL, snow_fall, COUNT, QS, "gain of snow by its fall", "JH") \
    ROW(with, ICE_FALL, ice_fall, COUNT, QI, "gain of ice by its fall", "JH; HDC 5a") \
    ROW(with, GRAUPEL_FALL, graupel_fall, COUNT, QG, "gain of graupel by its fall", "JH; DHL*") \
    ROW(with, HAIL_FALL, hail_fall, COUNT, QH, "gain of hail by its fall", "JH; BHT*")
/* clang-format on */
