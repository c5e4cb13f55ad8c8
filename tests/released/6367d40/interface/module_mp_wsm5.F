! WSM5 from the wsm5 library. This file takes the place of phys/module_mp_wsm5.F in WRF 4.3 to 4.7,
! and needs -lwsm5_wrf on the link line. See docs/wrf.md.
!
! It is free-form source. WRF sends it through the C preprocessor twice, so it holds no
! apostrophes, no joining of strings and no comment after a continuation mark.
module module_mp_wsm5
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_loc, c_null_char, &
                                         c_null_ptr, c_ptr
  implicit none
  private
  public :: wsm5, wsm5init

  integer, parameter :: message_length = 1024

  ! The functions of fortran/wrf/entry.h, which gives the order within each list.
  interface
    integer(c_int) function wsm5_wrf_init(dens, message) bind(c)
      import :: c_char, c_double, c_int
      real(c_double), value :: dens
      character(kind=c_char), intent(out) :: message(*)
    end function wsm5_wrf_init

    integer(c_int) function wsm5_wrf_step(real_bits, arrays, scalars, bounds, message) bind(c)
      import :: c_char, c_double, c_int, c_ptr
      integer(c_int), value :: real_bits
      type(c_ptr), intent(in) :: arrays(19)
      real(c_double), intent(in) :: scalars(18)
      integer(c_int), intent(in) :: bounds(18)
      character(kind=c_char), intent(out) :: message(*)
    end function wsm5_wrf_step
  end interface

contains

  ! Only the density of snow is kept: every call of wsm5 brings the other constants again.
  subroutine wsm5init(den0, denr, dens, cl, cpv, allowed_to_read)
    real, intent(in) :: den0, denr, dens, cl, cpv
    logical, intent(in) :: allowed_to_read
    character(kind=c_char, len=message_length) :: message

    if (wsm5_wrf_init(real(dens, c_double), message) /= 0) call stop_model(message)
  end subroutine wsm5init

  ! Recursive, so that threads share no local variable whatever the compiler flags.
  recursive subroutine wsm5(th, q, qc, qr, qi, qs, den, pii, p, delz, &
                            delt, g, cpd, cpv, rd, rv, t0c, ep1, ep2, qmin, &
                            xls, xlv0, xlf0, den0, denr, cliq, cice, psat, &
                            rain, rainncv, snow, snowncv, sr, &
                            refl_10cm, diagflag, do_radar_ref, &
                            has_reqc, has_reqi, has_reqs, re_cloud, re_ice, re_snow, &
                            ids, ide, jds, jde, kds, kde, &
                            ims, ime, jms, jme, kms, kme, &
                            its, ite, jts, jte, kts, kte)
    integer, intent(in) :: ids, ide, jds, jde, kds, kde
    integer, intent(in) :: ims, ime, jms, jme, kms, kme
    integer, intent(in) :: its, ite, jts, jte, kts, kte
    real, dimension(ims:ime, kms:kme, jms:jme), target, intent(inout) :: th, q, qc, qr, qi, qs
    real, dimension(ims:ime, kms:kme, jms:jme), target, intent(in) :: den, pii, p, delz
    real, intent(in) :: delt, g, cpd, cpv, rd, rv, t0c, ep1, ep2, qmin
    real, intent(in) :: xls, xlv0, xlf0, den0, denr, cliq, cice, psat
    real, dimension(ims:ime, jms:jme), target, intent(inout) :: rain, rainncv, sr
    real, dimension(ims:ime, jms:jme), target, intent(inout), optional :: snow, snowncv
    logical, intent(in), optional :: diagflag
    integer, intent(in), optional :: do_radar_ref
    integer, intent(in) :: has_reqc, has_reqi, has_reqs
    ! Shaped like th where they are asked for, and otherwise of any size.
    real, dimension(*), target, intent(inout) :: refl_10cm, re_cloud, re_ice, re_snow

    type(c_ptr) :: snow_at, snowncv_at, reflectivity_at, radii_at(3), arrays(19)
    real(c_double) :: scalars(18)
    integer(c_int) :: bounds(18)

    snow_at = c_null_ptr
    snowncv_at = c_null_ptr
    reflectivity_at = c_null_ptr
    radii_at = c_null_ptr
    if (present(snow)) snow_at = c_loc(snow)
    if (present(snowncv)) snowncv_at = c_loc(snowncv)
    if (present(diagflag) .and. present(do_radar_ref)) then
      if (diagflag .and. do_radar_ref == 1) reflectivity_at = c_loc(refl_10cm)
    end if
    if (has_reqc /= 0 .and. has_reqi /= 0 .and. has_reqs /= 0) then
      radii_at = [c_loc(re_cloud), c_loc(re_ice), c_loc(re_snow)]
    end if

    arrays = [c_loc(th), c_loc(q), c_loc(qc), c_loc(qr), c_loc(qi), c_loc(qs), &
              c_loc(rain), c_loc(rainncv), c_loc(sr), snow_at, snowncv_at, &
              c_loc(den), c_loc(pii), c_loc(p), c_loc(delz), reflectivity_at, radii_at]
    scalars = [delt, g, rd, rv, t0c, den0, cpd, cpv, ep1, ep2, qmin, &
               xls, xlv0, xlf0, cliq, cice, psat, denr]
    bounds = int([ids, ide, jds, jde, kds, kde, ims, ime, jms, jme, kms, kme, &
                  its, ite, jts, jte, kts, kte], c_int)

#if defined(XEON_OPTIMIZED_WSM5) && defined(_OPENMP)
    ! WRF then makes one call for the whole patch, and leaves the threads to the scheme.
!$OMP PARALLEL
    call step_tile(storage_size(delt, c_int), arrays, scalars, band_of_this_thread(bounds))
!$OMP END PARALLEL
#else
    call step_tile(storage_size(delt, c_int), arrays, scalars, bounds)
#endif
  end subroutine wsm5

#if defined(XEON_OPTIMIZED_WSM5) && defined(_OPENMP)
  recursive function band_of_this_thread(bounds) result(band)
    use omp_lib, only: omp_get_num_threads, omp_get_thread_num
    integer(c_int), intent(in) :: bounds(18)
    integer(c_int) :: band(18)
    integer, parameter :: jts = 15, jte = 16
    integer :: rows

    rows = max(bounds(jte) - bounds(jts) + 1, 0)
    band = bounds
    band(jts) = bounds(jts) + rows * omp_get_thread_num() / omp_get_num_threads()
    band(jte) = bounds(jts) + rows * (omp_get_thread_num() + 1) / omp_get_num_threads() - 1
  end function band_of_this_thread
#endif

  recursive subroutine step_tile(real_bits, arrays, scalars, bounds)
    integer(c_int), intent(in) :: real_bits
    type(c_ptr), intent(in) :: arrays(19)
    real(c_double), intent(in) :: scalars(18)
    integer(c_int), intent(in) :: bounds(18)
    character(kind=c_char, len=message_length) :: message

    if (wsm5_wrf_step(real_bits, arrays, scalars, bounds, message) /= 0) then
      call stop_model(message)
    end if
  end subroutine step_tile

  recursive subroutine stop_model(message)
    use, intrinsic :: iso_fortran_env, only: error_unit
    character(kind=c_char, len=*), intent(in) :: message
    integer :: length

    length = index(message, c_null_char) - 1
!$OMP CRITICAL (wsm5_stop)
#ifdef wrfmodel
    call wrf_error_fatal(message(:length))
#endif
    write (error_unit, "(a)") message(:length)
    flush (error_unit)
    error stop 1
!$OMP END CRITICAL (wsm5_stop)
  end subroutine stop_model

end module module_mp_wsm5
