! The tangent agrees with a difference, and the adjoint with the tangent, for a column of rain.
program from_fortran
  use, intrinsic :: iso_c_binding
  use wsm5_api
  use wsm5_derivatives
  implicit none

  integer, parameter :: nk = 8, dp = c_double
  real(dp), parameter :: dt = 60, h = 1d-6
  real(dp), dimension(nk), target :: th, q, qc, qr, qi, qs, den, pii, p, delz, by_qr
  real(dp), target :: rain, rainncv, sr, by_rain
  real(dp) :: up, tangent
  type(c_ptr) :: context
  type(wsm5_state) :: state, slopes
  type(wsm5_error) :: error
  type(wsm5_lever) :: levers(1)

  state = wsm5_state(precision=WSM5_DOUBLE, ni=1, nk=nk, nj=1, th=c_loc(th), q=c_loc(q), qc=c_loc(qc), &
                     qr=c_loc(qr), qi=c_loc(qi), qs=c_loc(qs), den=c_loc(den), pii=c_loc(pii), p=c_loc(p), &
                     delz=c_loc(delz), rain=c_loc(rain), rainncv=c_loc(rainncv), sr=c_loc(sr))
  slopes = wsm5_state(precision=WSM5_DOUBLE, ni=1, nk=nk, nj=1, qr=c_loc(by_qr), rain=c_loc(by_rain))
  call require(wsm5_create(wsm5_config(), context, error))
  call require(wsm5_set_floor(context, 0.0_dp, error))

  call start(0.0_dp)
  by_qr = qr
  by_rain = 0
  call require(wsm5_tangent(context, state, slopes, [wsm5_lever("n0r", 8d6)], dt, error))
  tangent = by_rain
  up = rain_after(h)
  if (.not. abs((up - rain_after(-h)) / (2 * h) / tangent - 1) < 1d-7) error stop "the tangent is off"

  call start(0.0_dp)
  by_qr = 0
  by_rain = 1
  levers = wsm5_lever("n0r")
  call require(wsm5_adjoint(context, state, slopes, levers, dt, error))
  if (.not. abs((sum(by_qr * qr) + 8d6 * levers(1)%slope) / tangent - 1) < 1d-13) error stop "the adjoint is off"
  call require(wsm5_adjoint(context, state, slopes, levers(:0), dt, error))
  call wsm5_destroy(context)

contains

  subroutine start(share)
    real(dp), intent(in) :: share

    th = 295; q = 5d-3; qc = 0; qi = 0; qs = 0; den = 1; pii = 0.97; p = 9d4; delz = 300; rain = 0
    qr = (1 + share) * 1d-3 * [1, 3, 4, 7, 2, 0, 0, 0]
    call require(wsm5_set_parameter(context, "n0r" // c_null_char, 8d6 * (1 + share), error))
  end subroutine

  real(dp) function rain_after(share)
    real(dp), intent(in) :: share

    call start(share)
    call require(wsm5_step(context, state, dt, error))
    rain_after = rain
  end function

  subroutine require(status)
    integer(c_int), intent(in) :: status

    if (status /= WSM5_OK) print '(a)', wsm5_text(error%message)
    if (status /= WSM5_OK) error stop 1
  end subroutine

end program from_fortran
