! WSM6 from the wsm5 library. This file takes the place of module_mp_wsm6.F in WRF 4.3 to 4.7 and in
! MPAS, and needs -lwsm5_wrf on the link line. From WRF 4.6 on, and in MPAS, it goes with the two
! files in physics_mmm. See docs/wrf.md.
!
! It is free-form source. WRF sends it through the C preprocessor twice, so it holds no
! apostrophes, no joining of strings and no comment after a continuation mark.
module module_mp_wsm6
  use, intrinsic :: iso_c_binding, only: c_double, c_intptr_t, c_loc, c_null_ptr, c_ptr
  implicit none
  private
  public :: wsm6, wsm6init

contains

  ! Up to WRF 4.5. Every call of wsm6 brings the other constants again.
  subroutine wsm6init(den0, denr, dens, cl, cpv, hail_opt, allowed_to_read)
    real, intent(in) :: den0, denr, dens, cl, cpv
    integer, intent(in) :: hail_opt
    logical, intent(in) :: allowed_to_read

    call set_up(merge("wsm6-hail", "wsm6     ", hail_opt == 1), real(denr, c_double), real(dens, c_double))
  end subroutine wsm6init

  ! Hosts call it by keyword. Those from WRF 4.6 on pass errflg and the limits of the radii.
  recursive subroutine wsm6(th, q, qc, qr, qi, qs, qg, den, pii, p, delz, &
                            delt, g, cpd, cpv, rd, rv, t0c, ep1, ep2, qmin, &
                            xls, xlv0, xlf0, den0, denr, cliq, cice, psat, &
                            rain, rainncv, snow, snowncv, sr, &
                            refl_10cm, diagflag, do_radar_ref, graupel, graupelncv, &
                            has_reqc, has_reqi, has_reqs, re_cloud, re_ice, re_snow, &
                            ids, ide, jds, jde, kds, kde, &
                            ims, ime, jms, jme, kms, kme, &
                            its, ite, jts, jte, kts, kte, &
                            wetscav_on, evapprod, rainprod, &
                            re_qc_bg, re_qi_bg, re_qs_bg, re_qc_max, re_qi_max, re_qs_max, &
                            errmsg, errflg, stream)
    integer, intent(in) :: ids, ide, jds, jde, kds, kde
    integer, intent(in) :: ims, ime, jms, jme, kms, kme
    integer, intent(in) :: its, ite, jts, jte, kts, kte
    real, dimension(ims:ime, kms:kme, jms:jme), target, intent(inout) :: th, q, qc, qr, qi, qs, qg
    real, dimension(ims:ime, kms:kme, jms:jme), target, intent(in) :: den, pii, p, delz
    real, intent(in) :: delt, g, cpd, cpv, rd, rv, t0c, ep1, ep2, qmin
    real, intent(in) :: xls, xlv0, xlf0, den0, denr, cliq, cice, psat
    real, dimension(ims:ime, jms:jme), target, intent(inout) :: rain, rainncv, sr
    real, dimension(ims:ime, jms:jme), target, intent(inout), optional :: snow, snowncv
    real, dimension(ims:ime, jms:jme), target, intent(inout), optional :: graupel, graupelncv
    logical, intent(in), optional :: diagflag, wetscav_on
    integer, intent(in), optional :: do_radar_ref
    integer, intent(in) :: has_reqc, has_reqi, has_reqs
    real, dimension(*), target, intent(inout), optional :: refl_10cm
    real, dimension(*), target, intent(inout) :: re_cloud, re_ice, re_snow
    real, dimension(ims:ime, kms:kme, jms:jme), intent(inout), optional :: evapprod, rainprod
    real, intent(in), optional :: re_qc_bg, re_qi_bg, re_qs_bg, re_qc_max, re_qi_max, re_qs_max
    character(len=*), intent(out), optional :: errmsg
    integer, intent(out), optional :: errflg
    integer(c_intptr_t), target, intent(in), optional :: stream
    real, allocatable :: limits(:)
    type(c_ptr) :: diagnostics(4)
    logical :: is_stale

    ! A caller that was compiled against the stock module has kts in the place of re_qi_bg, and
    ! against a module without the stream it has the length of errmsg in that place.
    is_stale = .false.
    if (present(re_qi_bg)) is_stale = transfer(re_qi_bg, kts) == kts
    if (present(stream)) is_stale = is_stale .or. transfer(c_loc(stream), 0_c_intptr_t) < 65536
    if (is_stale) &
      call stop_model("a stale object calls wsm6 as another module has it: touch the microphysics driver, and build again")
    if (present(wetscav_on)) then
      if (wetscav_on) call stop_model("wsm6 from the wsm5 library has no rainprod and evapprod; set wetscav_onoff = 0")
    end if
    diagnostics = asked_for(refl_10cm, diagflag, do_radar_ref, re_cloud, re_ice, re_snow, &
                            has_reqc, has_reqi, has_reqs)
    if (present(errflg)) then
      if (present(evapprod)) evapprod(its:ite, kts:kte, jts:jte) = 0
      if (present(rainprod)) rainprod(its:ite, kts:kte, jts:jte) = 0
      if (any([has_reqc, has_reqi, has_reqs] /= 1)) diagnostics(2:) = c_null_ptr
    end if
    if (present(re_qc_bg)) then
      allocate (limits(6))
      limits(:) = [re_qc_bg, re_qi_bg, re_qs_bg, re_qc_max, re_qi_max, re_qs_max]
    end if

    call step_tile(6, "th q qc qr qi qs qg den pii p delz rain rainncv sr snow snowncv graupel graupelncv", &
                   [c_loc(th), c_loc(q), c_loc(qc), c_loc(qr), c_loc(qi), c_loc(qs), c_loc(qg), &
                    c_loc(den), c_loc(pii), c_loc(p), c_loc(delz), &
                    c_loc(rain), c_loc(rainncv), c_loc(sr), if_present(snow), if_present(snowncv), &
                    if_present(graupel), if_present(graupelncv)], diagnostics, &
                   [delt, g, rd, rv, t0c, den0, cpd, cpv, ep1, ep2, qmin, &
                    xls, xlv0, xlf0, cliq, cice, psat, denr], &
                   [ids, ide, jds, jde, kds, kde, ims, ime, jms, jme, kms, kme, &
                    its, ite, jts, jte, kts, kte], stream, limits)
    if (present(errmsg)) errmsg = ""
    if (present(errflg)) errflg = 0
  end subroutine wsm6

#include "wrf/set_up.inc"
#include "wrf/step.inc"
end module module_mp_wsm6
