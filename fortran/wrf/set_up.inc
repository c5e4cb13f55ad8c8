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
    call write_to_log(message(:index(message, achar(0)) - 1), is_fatal=.false.)
  end subroutine set_up

  ! MPAS has a log of its own, whose lines are short, and take a dollar sign for a format.
  recursive subroutine write_to_log(message, is_fatal)
#if defined(mpas) || defined(CORE_ATMOSPHERE)
    use mpas_derived_types, only: MPAS_LOG_CRIT, MPAS_LOG_ERR, MPAS_LOG_OUT
    use mpas_log, only: mpas_log_write
#endif
    character(len=*), intent(in) :: message
    logical, intent(in) :: is_fatal
#if defined(mpas) || defined(CORE_ATMOSPHERE)
    character(len=400) :: line
    integer :: n, length

    length = 0
    do n = 1, len(message) + 1
      if (n <= len(message)) then
        if (iachar(message(n:n)) >= iachar(" ")) then
          line(length + 1:) = repeat(message(n:n), 2)
          length = length + merge(2, 1, message(n:n) == "$")
          if (length < len(line) - 1) cycle
        end if
      end if
      if (length > 0) call mpas_log_write(line(:length), merge(MPAS_LOG_ERR, MPAS_LOG_OUT, is_fatal))
      length = 0
    end do
    if (is_fatal) call mpas_log_write("the wsm5 library has stopped the run", MPAS_LOG_CRIT)
#endif
  end subroutine write_to_log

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
    call write_to_log(message(:length), is_fatal=.true.)
    error stop 1
!$OMP END CRITICAL (wsm5_stop)
  end subroutine stop_model
