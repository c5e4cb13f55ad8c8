! WSM7 from the wsm5 library. This file takes the place of phys/module_mp_wsm7.F in WRF 4.3 to 4.7,
! and needs -lwsm5_wrf on the link line. See docs/wrf.md.
!
! It is free-form source. WRF sends it through the C preprocessor twice, so it holds no
! apostrophes, no joining of strings and no comment after a continuation mark.
module module_mp_wsm7
  use, intrinsic :: iso_c_binding, only: c_double, c_intptr_t, c_loc, c_null_ptr, c_ptr
  implicit none
  private
  public :: wsm7, wsm7init

contains

  ! Only the density of snow is kept: every call of wsm7 brings the other constants again.
  subroutine wsm7init(den0, denr, dens, cl, cpv, allowed_to_read)
    real, intent(in) :: den0, denr, dens, cl, cpv
    logical, intent(in) :: allowed_to_read

    call set_up("wsm7", real(denr, c_double), real(dens, c_double))
  end subroutine wsm7init

  recursive subroutine wsm7(th, q, qc, qr, qi, qs, qg, qh, den, pii, p, delz, &
                            delt, g, cpd, cpv, rd, rv, t0c, ep1, ep2, qmin, &
                            xls, xlv0, xlf0, den0, denr, cliq, cice, psat, &
                            rain, rainncv, snow, snowncv, sr, &
                            refl_10cm, diagflag, do_radar_ref, graupel, graupelncv, hail, hailncv, &
                            has_reqc, has_reqi, has_reqs, re_cloud, re_ice, re_snow, &
                            ids, ide, jds, jde, kds, kde, &
                            ims, ime, jms, jme, kms, kme, &
                            its, ite, jts, jte, kts, kte, stream)
    integer, intent(in) :: ids, ide, jds, jde, kds, kde
    integer, intent(in) :: ims, ime, jms, jme, kms, kme
    integer, intent(in) :: its, ite, jts, jte, kts, kte
    real, intent(in) :: delt, g, cpd, cpv, rd, rv, t0c, ep1, ep2, qmin
    real, intent(in) :: xls, xlv0, xlf0, den0, denr, cliq, cice, psat
    real, dimension(ims:ime, jms:jme), target, intent(inout) :: rain, rainncv, sr
    real, dimension(ims:ime, jms:jme), target, intent(inout), optional :: snow, snowncv
    real, dimension(ims:ime, jms:jme), target, intent(inout), optional :: graupel, graupelncv, hail, hailncv
    real, dimension(ims:ime, kms:kme, jms:jme), target, intent(inout) :: th, q, qc, qr, qi, qs, qg, qh
    real, dimension(ims:ime, kms:kme, jms:jme), target, intent(in) :: den, pii, p, delz
    real, dimension(*), target, intent(inout), optional :: refl_10cm
    logical, intent(in), optional :: diagflag
    integer, intent(in), optional :: do_radar_ref
    integer, intent(in) :: has_reqc, has_reqi, has_reqs
    real, dimension(*), target, intent(inout) :: re_cloud, re_ice, re_snow
    integer(c_intptr_t), intent(in), optional :: stream

    call step_tile(24, &
                   "th q qc qr qi qs qg qh den pii p delz rain rainncv sr snow snowncv graupel graupelncv hail hailncv", &
                   [c_loc(th), c_loc(q), c_loc(qc), c_loc(qr), c_loc(qi), c_loc(qs), c_loc(qg), c_loc(qh), &
                    c_loc(den), c_loc(pii), c_loc(p), c_loc(delz), &
                    c_loc(rain), c_loc(rainncv), c_loc(sr), if_present(snow), if_present(snowncv), &
                    if_present(graupel), if_present(graupelncv), if_present(hail), if_present(hailncv)], &
                   asked_for(refl_10cm, diagflag, do_radar_ref, re_cloud, re_ice, re_snow, &
                             has_reqc, has_reqi, has_reqs), &
                   [delt, g, rd, rv, t0c, den0, cpd, cpv, ep1, ep2, qmin, &
                    xls, xlv0, xlf0, cliq, cice, psat, denr], &
                   [ids, ide, jds, jde, kds, kde, ims, ime, jms, jme, kms, kme, &
                    its, ite, jts, jte, kts, kte], stream)
  end subroutine wsm7

#include "wrf/set_up.inc"
#include "wrf/step.inc"
end module module_mp_wsm7
