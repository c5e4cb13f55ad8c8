! What WRF from 4.6 on and MPAS take from mp_wsm6 directly, from the wsm5 library. This file takes
! the place of physics_mmm/mp_wsm6.F90, and goes with module_mp_wsm6.F. See docs/wrf.md.
module mp_wsm6
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_loc, c_ptr
  use ccpp_kind_types, only: kind_phys
  implicit none
  private
  public :: mp_wsm6_init, refl10cm_wsm6

  interface
    integer(c_int) function wsm5_wrf_reflectivity_wsm6(real_bits, arrays, levels, message) bind(c)
      import :: c_char, c_int, c_ptr
      integer(c_int), value :: real_bits, levels
      type(c_ptr), intent(in) :: arrays(7)
      character(kind=c_char), intent(out) :: message(*)
    end function wsm5_wrf_reflectivity_wsm6
  end interface

contains

  subroutine mp_wsm6_init(den0, denr, dens, cl, cpv, hail_opt, errmsg, errflg)
    real(kind_phys), intent(in) :: den0, denr, dens, cl, cpv
    integer, intent(in) :: hail_opt
    character(len=*), intent(out) :: errmsg
    integer, intent(out) :: errflg

    call set_up(merge("wsm6-hail", "wsm6     ", hail_opt == 1), real(denr, c_double), real(dens, c_double))
    errmsg = ""
    errflg = 0
  end subroutine mp_wsm6_init

  ! The reflectivity of one column, not below -35 dBZ.
  recursive subroutine refl10cm_wsm6(qv, qr, qs, qg, t, p, dbz, kts, kte)
    integer, intent(in) :: kts, kte
    real(kind_phys), dimension(kts:kte), target, intent(in) :: qv, qr, qs, qg, t, p
    real(kind_phys), dimension(kts:kte), target, intent(inout) :: dbz
    type(c_ptr) :: arrays(7)
    character(kind=c_char, len=1024) :: message

    arrays = [c_loc(qv), c_loc(qr), c_loc(qs), c_loc(qg), c_loc(t), c_loc(p), c_loc(dbz)]
    if (wsm5_wrf_reflectivity_wsm6(storage_size(t, c_int), arrays, int(kte - kts + 1, c_int), &
                                   message) /= 0) call stop_model(message)
  end subroutine refl10cm_wsm6

#include "../wrf/set_up.inc"
end module mp_wsm6
