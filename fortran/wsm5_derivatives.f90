! The interface of wsm5_derivatives.h for Fortran; the header says what each part means. Levers are an
! array, which may be empty, such as [wsm5_lever("n0r", 8d5)]. Link with -lwsm5_derivatives.
module wsm5_derivatives
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_loc, c_null_char, c_null_ptr, c_ptr
  use wsm5_api, only: wsm5_error, wsm5_state
  implicit none
  private
  public :: wsm5_lever, wsm5_tangent, wsm5_adjoint, wsm5_set_floor

  integer, parameter :: LONGEST = 32

  type :: wsm5_lever
    character(LONGEST) :: name = ""
    real(c_double) :: slope = 0
  end type

  type, bind(c) :: lever_in_c
    type(c_ptr) :: name = c_null_ptr
    real(c_double) :: slope = 0
  end type

  abstract interface
    integer(c_int) function derivative(context, state, slopes, levers, dt, error) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_state), intent(in) :: state, slopes
      type(lever_in_c), intent(inout) :: levers(*)
      real(c_double), value :: dt
      type(wsm5_error), intent(inout) :: error
    end function
  end interface
  procedure(derivative), bind(c, name="wsm5_tangent") :: tangent_in_c
  procedure(derivative), bind(c, name="wsm5_adjoint") :: adjoint_in_c

  interface
    integer(c_int) function wsm5_set_floor(context, amount, error) bind(c)
      import
      type(c_ptr), value :: context
      real(c_double), value :: amount
      type(wsm5_error), intent(inout) :: error
    end function
  end interface

contains

  integer(c_int) function wsm5_tangent(context, state, change, levers, dt, error) result(status)
    type(c_ptr), intent(in) :: context
    type(wsm5_state), intent(in) :: state, change
    type(wsm5_lever), intent(in) :: levers(:)
    real(c_double), intent(in) :: dt
    type(wsm5_error), intent(inout) :: error
    character(kind=c_char, len=LONGEST + 1), target :: names(size(levers))
    type(lever_in_c) :: list(size(levers) + 1)

    call list_for_c(levers, names, list)
    status = tangent_in_c(context, state, change, list, dt, error)
  end function

  integer(c_int) function wsm5_adjoint(context, state, gradient, levers, dt, error) result(status)
    type(c_ptr), intent(in) :: context
    type(wsm5_state), intent(in) :: state, gradient
    type(wsm5_lever), intent(inout) :: levers(:)
    real(c_double), intent(in) :: dt
    type(wsm5_error), intent(inout) :: error
    character(kind=c_char, len=LONGEST + 1), target :: names(size(levers))
    type(lever_in_c) :: list(size(levers) + 1)

    call list_for_c(levers, names, list)
    status = adjoint_in_c(context, state, gradient, list, dt, error)
    levers%slope = list(:size(levers))%slope
  end function

  subroutine list_for_c(levers, names, list)
    type(wsm5_lever), intent(in) :: levers(:)
    character(kind=c_char, len=LONGEST + 1), target, intent(out) :: names(:)
    type(lever_in_c), intent(out) :: list(:)
    integer :: n

    do n = 1, size(levers)
      names(n) = trim(levers(n)%name) // c_null_char
      list(n) = lever_in_c(c_loc(names(n)(1:1)), levers(n)%slope)
    end do
  end subroutine

end module wsm5_derivatives
