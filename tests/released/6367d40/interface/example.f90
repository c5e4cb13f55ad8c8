! Ten minutes of rain from a layer of cloud in one column, through the plain interface.
program example
  use, intrinsic :: iso_c_binding, only: c_double, c_float, c_int, c_loc, c_ptr
  use, intrinsic :: iso_fortran_env, only: error_unit
  use wsm5_api
  implicit none

  integer, parameter :: nk = 20
  real(c_double), parameter :: dt = 60
  real(c_float), dimension(nk), target :: th, q, qc, qr, qi, qs, den, pii, p, delz
  real(c_float), target :: rain, rainncv, sr
  real(c_float) :: height(nk), t(nk)
  type(c_ptr) :: context
  type(wsm5_state) :: state
  type(wsm5_error) :: error
  integer :: k, minute

  delz = 250
  height = [(250 * (k - 0.5), k = 1, nk)]
  t = 293 - 0.0065 * height
  p = 1e5 * (t / 293)**5.26
  pii = (p / 1e5)**(2.0 / 7)
  th = t / pii
  den = p / (287 * t)
  q = 0.622 * 611.2 * exp(17.67 * (t - 273.15) / (t - 29.65)) / p
  qc = merge(2e-3, 0.0, height > 1000 .and. height < 2500)
  qr = 0
  qi = 0
  qs = 0
  rain = 0

  state = wsm5_state(ni=1, nk=nk, nj=1, th=c_loc(th), q=c_loc(q), qc=c_loc(qc), qr=c_loc(qr), &
                     qi=c_loc(qi), qs=c_loc(qs), den=c_loc(den), pii=c_loc(pii), p=c_loc(p), &
                     delz=c_loc(delz), rain=c_loc(rain), rainncv=c_loc(rainncv), sr=c_loc(sr))

  call require(wsm5_create(wsm5_config(threads=1), context, error))
  call require(wsm5_check(context, state, dt, error))
  do minute = 1, 10
    call require(wsm5_step(context, state, dt, error))
  end do
  call wsm5_destroy(context)
  print '(a, f6.3, a)', "Rain after 10 minutes: ", rain, " mm"

contains

  subroutine require(status)
    integer(c_int), intent(in) :: status

    if (status == WSM5_OK) return
    write (error_unit, '(a)') wsm5_text(error%message)
    error stop 1
  end subroutine

end program example
