  ! The functions are those of fortran/wrf/entry.h. No host reads errflg, so an error stops the model.
  subroutine set_up(scheme, denr, dens)
    use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int
    character(len=*), intent(in) :: scheme
    real(c_double), intent(in) :: denr, dens
    character(kind=c_char, len=1024) :: message
    interface
      integer(c_int) function wsm5_wrf_set_up(scheme, length, denr, dens, message) bind(c)
        import :: c_char, c_double, c_int
        character(kind=c_char), intent(in) :: scheme(*)
        integer(c_int), value :: length
        real(c_double), value :: denr, dens
        character(kind=c_char), intent(out) :: message(*)
      end function wsm5_wrf_set_up
    end interface

    if (wsm5_wrf_set_up(scheme, len_trim(scheme, c_int), denr, dens, message) /= 0) call stop_model(message)
  end subroutine set_up

  recursive subroutine stop_model(message)
    use, intrinsic :: iso_c_binding, only: c_char, c_null_char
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
