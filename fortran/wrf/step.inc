  ! Steps the arrays that are named, and the diagnostics that the host asks for. Recursive, so that
  ! threads share no local variable whatever the compiler flags.
  recursive subroutine step_tile(mp_physics, names, arrays, diagnostics, scalars, bounds, stream, limits)
    use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int
    integer, intent(in) :: mp_physics, bounds(18)
    character(len=*), intent(in) :: names
    type(c_ptr), intent(in) :: arrays(:), diagnostics(4)
    real, intent(in) :: scalars(18)
    integer(c_intptr_t), target, intent(in), optional :: stream
    real, intent(in), optional :: limits(6)
    real(c_double), target :: wide_limits(6)
    type(c_ptr) :: limits_at, stream_at
    character(kind=c_char, len=1024) :: message
    interface
      integer(c_int) function wsm5_wrf_advance(mp_physics, real_bits, names, length, arrays, &
                                               scalars, bounds, limits, stream, message) bind(c)
        import :: c_char, c_double, c_int, c_ptr
        integer(c_int), value :: mp_physics, real_bits, length
        character(kind=c_char), intent(in) :: names(*)
        type(c_ptr), intent(in) :: arrays(*)
        real(c_double), intent(in) :: scalars(18)
        integer(c_int), intent(in) :: bounds(18)
        type(c_ptr), value :: limits, stream
        character(kind=c_char), intent(out) :: message(*)
      end function wsm5_wrf_advance
    end interface

    stream_at = c_null_ptr
    if (present(stream)) stream_at = c_loc(stream)
    limits_at = c_null_ptr
    if (present(limits)) then
      wide_limits = limits
      limits_at = c_loc(wide_limits)
    end if
    if (wsm5_wrf_advance(int(mp_physics, c_int), storage_size(scalars, c_int), names, &
                         len(names, c_int), [diagnostics, arrays], real(scalars, c_double), &
                         int(bounds, c_int), limits_at, stream_at, message) /= 0) call stop_model(message)
  end subroutine step_tile

  recursive type(c_ptr) function if_present(array)
    real, target, intent(in), optional :: array(*)

    if_present = c_null_ptr
    if (present(array)) if_present = c_loc(array)
  end function if_present

  ! The arrays are shaped like th where they are asked for, and otherwise of any size.
  recursive function asked_for(refl_10cm, diagflag, do_radar_ref, re_cloud, re_ice, re_snow, &
                               has_reqc, has_reqi, has_reqs) result(arrays)
    real, dimension(*), target, intent(in), optional :: refl_10cm, re_cloud, re_ice, re_snow
    logical, intent(in), optional :: diagflag
    integer, intent(in), optional :: do_radar_ref, has_reqc, has_reqi, has_reqs
    type(c_ptr) :: arrays(4)

    arrays = c_null_ptr
    if (present(diagflag) .and. present(do_radar_ref)) then
      if (diagflag .and. do_radar_ref == 1) arrays(1) = if_present(refl_10cm)
    end if
    if (present(has_reqc) .and. present(has_reqi) .and. present(has_reqs)) then
      if (all([has_reqc, has_reqi, has_reqs] /= 0)) then
        arrays(2:) = [if_present(re_cloud), if_present(re_ice), if_present(re_snow)]
      end if
    end if
  end function asked_for
