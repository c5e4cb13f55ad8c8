! WSM5 from the wsm5 library. This file takes the place of phys/module_mp_wsm5.F in WRF 4.3 to 4.7,
! and needs -lwsm5_wrf on the link line. See docs/wrf.md.
!
! It is free-form source. WRF sends it through the C preprocessor twice, so it holds no
! apostrophes, no joining of strings and no comment after a continuation mark.
module module_mp_wsm5
  use, intrinsic :: iso_c_binding, only: c_double, c_intptr_t, c_loc, c_null_ptr, c_ptr
  implicit none
  private
  public :: wsm5, wsm5init

contains

  ! Only the density of snow is kept: every call of wsm5 brings the other constants again.
  subroutine wsm5init(den0, denr, dens, cl, cpv, allowed_to_read)
    real, intent(in) :: den0, denr, dens, cl, cpv
    logical, intent(in) :: allowed_to_read

    call set_up("wrf4", real(denr, c_double), real(dens, c_double))
  end subroutine wsm5init

  recursive subroutine wsm5(th, q, qc, qr, qi, qs, den, pii, p, delz, &
                            delt, g, cpd, cpv, rd, rv, t0c, ep1, ep2, qmin, &
                            xls, xlv0, xlf0, den0, denr, cliq, cice, psat, &
                            rain, rainncv, snow, snowncv, sr, &
                            refl_10cm, diagflag, do_radar_ref, &
                            has_reqc, has_reqi, has_reqs, re_cloud, re_ice, re_snow, &
                            ids, ide, jds, jde, kds, kde, &
                            ims, ime, jms, jme, kms, kme, &
                            its, ite, jts, jte, kts, kte, stream)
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
    ! A WRF that is built with _ACCEL passes nothing of the diagnostics.
    integer, intent(in), optional :: do_radar_ref, has_reqc, has_reqi, has_reqs
    real, dimension(*), target, intent(inout), optional :: refl_10cm, re_cloud, re_ice, re_snow
    integer(c_intptr_t), intent(in), optional :: stream
    integer :: bounds(18)

    bounds = [ids, ide, jds, jde, kds, kde, ims, ime, jms, jme, kms, kme, &
              its, ite, jts, jte, kts, kte]
#if defined(XEON_OPTIMIZED_WSM5) && defined(_OPENMP)
    ! WRF then makes one call for the whole patch, and leaves the threads to the scheme.
!$OMP PARALLEL FIRSTPRIVATE(bounds)
    bounds(15:16) = band_of_this_thread(jts, jte)
#endif
    call step_tile(4, "th q qc qr qi qs den pii p delz rain rainncv sr snow snowncv", &
                   [c_loc(th), c_loc(q), c_loc(qc), c_loc(qr), c_loc(qi), c_loc(qs), &
                    c_loc(den), c_loc(pii), c_loc(p), c_loc(delz), &
                    c_loc(rain), c_loc(rainncv), c_loc(sr), if_present(snow), if_present(snowncv)], &
                   asked_for(refl_10cm, diagflag, do_radar_ref, re_cloud, re_ice, re_snow, &
                             has_reqc, has_reqi, has_reqs), &
                   [delt, g, rd, rv, t0c, den0, cpd, cpv, ep1, ep2, qmin, &
                    xls, xlv0, xlf0, cliq, cice, psat, denr], bounds, stream)
#if defined(XEON_OPTIMIZED_WSM5) && defined(_OPENMP)
!$OMP END PARALLEL
#endif
  end subroutine wsm5

#if defined(XEON_OPTIMIZED_WSM5) && defined(_OPENMP)
  recursive function band_of_this_thread(jts, jte) result(band)
    use omp_lib, only: omp_get_num_threads, omp_get_thread_num
    integer, intent(in) :: jts, jte
    integer :: band(2)

    band = jts + max(jte - jts + 1, 0) * (omp_get_thread_num() + [0, 1]) / omp_get_num_threads() - [0, 1]
  end function band_of_this_thread
#endif

#include "wrf/set_up.inc"
#include "wrf/step.inc"
end module module_mp_wsm5
