! WSM6 from the wsm5 library. This file takes the place of module_mp_wsm6.F in WRF 4.3 to 4.7 and in
! MPAS, and needs -lwsm5_wrf on the link line. From WRF 4.6 on, and in MPAS, it goes with the two
! files in physics_mmm. See docs/wrf.md.
!
! It is free-form source. WRF sends it through the C preprocessor twice, so it holds no
! apostrophes, no joining of strings and no comment after a continuation mark.
module module_mp_wsm6
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_loc, c_null_char, &
                                         c_null_ptr, c_ptr
  implicit none
  private
  public :: wsm6, wsm6init

  integer, parameter :: message_length = 1024

  ! The functions of fortran/wrf/entry.h, which gives the order within each list.
  interface
    integer(c_int) function wsm5_wrf_init_wsm6(denr, dens, hail_opt, message) bind(c)
      import :: c_char, c_double, c_int
      real(c_double), value :: denr, dens
      integer(c_int), value :: hail_opt
      character(kind=c_char), intent(out) :: message(*)
    end function wsm5_wrf_init_wsm6

    integer(c_int) function wsm5_wrf_step_wsm6(real_bits, arrays, scalars, bounds, limits, &
                                               message) bind(c)
      import :: c_char, c_double, c_int, c_ptr
      integer(c_int), value :: real_bits
      type(c_ptr), intent(in) :: arrays(22)
      real(c_double), intent(in) :: scalars(18)
      integer(c_int), intent(in) :: bounds(18)
      type(c_ptr), value :: limits
      character(kind=c_char), intent(out) :: message(*)
    end function wsm5_wrf_step_wsm6
  end interface

contains

  ! Up to WRF 4.5. Every call of wsm6 brings the other constants again.
  subroutine wsm6init(den0, denr, dens, cl, cpv, hail_opt, allowed_to_read)
    real, intent(in) :: den0, denr, dens, cl, cpv
    integer, intent(in) :: hail_opt
    logical, intent(in) :: allowed_to_read
    character(kind=c_char, len=message_length) :: message

    if (wsm5_wrf_init_wsm6(real(denr, c_double), real(dens, c_double), int(hail_opt, c_int), &
                           message) /= 0) call stop_model(message)
  end subroutine wsm6init

  ! Hosts call it by keyword. Those from WRF 4.6 on pass errflg and the limits of the radii.
  ! Recursive, so that threads share no local variable whatever the compiler flags.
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
                            errmsg, errflg)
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
    ! Shaped like th where they are asked for, and otherwise of any size.
    real, dimension(*), target, intent(inout), optional :: refl_10cm
    real, dimension(*), target, intent(inout) :: re_cloud, re_ice, re_snow
    real, dimension(ims:ime, kms:kme, jms:jme), intent(inout), optional :: evapprod, rainprod
    real, intent(in), optional :: re_qc_bg, re_qi_bg, re_qs_bg, re_qc_max, re_qi_max, re_qs_max
    character(len=*), intent(out), optional :: errmsg
    integer, intent(out), optional :: errflg

    type(c_ptr) :: totals_at(4), reflectivity_at, radii_at(3), limits_at, arrays(22)
    real(c_double), target :: limits(6)
    real(c_double) :: scalars(18)
    integer(c_int) :: bounds(18)
    integer :: has_req(3)
    character(kind=c_char, len=message_length) :: message

    if (present(wetscav_on)) then
      if (wetscav_on) call stop_model("wsm6 from the wsm5 library has no rainprod and evapprod; set wetscav_onoff = 0")
    end if
    if (present(errflg)) then
      if (present(evapprod)) evapprod(its:ite, kts:kte, jts:jte) = 0
      if (present(rainprod)) rainprod(its:ite, kts:kte, jts:jte) = 0
    end if

    totals_at = c_null_ptr
    reflectivity_at = c_null_ptr
    radii_at = c_null_ptr
    limits_at = c_null_ptr
    if (present(snow)) totals_at(1) = c_loc(snow)
    if (present(snowncv)) totals_at(2) = c_loc(snowncv)
    if (present(graupel)) totals_at(3) = c_loc(graupel)
    if (present(graupelncv)) totals_at(4) = c_loc(graupelncv)
    if (present(refl_10cm) .and. present(diagflag) .and. present(do_radar_ref)) then
      if (diagflag .and. do_radar_ref == 1) reflectivity_at = c_loc(refl_10cm)
    end if
    has_req = [has_reqc, has_reqi, has_reqs]
    if (merge(all(has_req == 1), all(has_req /= 0), present(errflg))) then
      radii_at = [c_loc(re_cloud), c_loc(re_ice), c_loc(re_snow)]
    end if
    if (present(re_qc_bg)) then
      limits = [re_qc_bg, re_qi_bg, re_qs_bg, re_qc_max, re_qi_max, re_qs_max]
      limits_at = c_loc(limits)
    end if

    arrays = [c_loc(th), c_loc(q), c_loc(qc), c_loc(qr), c_loc(qi), c_loc(qs), &
              c_loc(rain), c_loc(rainncv), c_loc(sr), totals_at(1:2), &
              c_loc(den), c_loc(pii), c_loc(p), c_loc(delz), reflectivity_at, radii_at, &
              c_loc(qg), totals_at(3:4)]
    scalars = [delt, g, rd, rv, t0c, den0, cpd, cpv, ep1, ep2, qmin, &
               xls, xlv0, xlf0, cliq, cice, psat, denr]
    bounds = int([ids, ide, jds, jde, kds, kde, ims, ime, jms, jme, kms, kme, &
                  its, ite, jts, jte, kts, kte], c_int)

    ! WRF never reads errflg, so an error stops the model here.
    if (wsm5_wrf_step_wsm6(storage_size(delt, c_int), arrays, scalars, bounds, limits_at, &
                           message) /= 0) call stop_model(message)
    if (present(errmsg)) errmsg = ""
    if (present(errflg)) errflg = 0
  end subroutine wsm6

  recursive subroutine stop_model(message)
    use, intrinsic :: iso_fortran_env, only: error_unit
    character(kind=c_char, len=*), intent(in) :: message
    integer :: length

    length = index(message, c_null_char) - 1
    if (length < 0) length = len(message)
!$OMP CRITICAL (wsm5_stop)
#ifdef wrfmodel
    call wrf_error_fatal(message(:length))
#endif
    write (error_unit, "(a)") message(:length)
    flush (error_unit)
    error stop 1
!$OMP END CRITICAL (wsm5_stop)
  end subroutine stop_model

end module module_mp_wsm6
