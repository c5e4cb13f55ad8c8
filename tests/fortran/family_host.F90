! A host that calls WSM3 and WSM7 as WRF does, and must get the bits of the plain interface.
program family_host
  use, intrinsic :: iso_c_binding
  use module_mp_wsm3
  use module_mp_wsm7
  use wsm5_api
  implicit none

  integer, parameter :: ni = 9, nk = 12, nj = 4
  enum, bind(c)
    enumerator :: th = 1, q, qc, qr, qi, qs, qg, qh, w, den, pii, p, delz, dbz, re_c, re_i, re_s
    enumerator :: rain = 1, rainncv, sr, snow, snowncv, graupel, graupelncv, hail, hailncv
  end enum
  real, target :: air(ni, nk + 1, nj, re_s), ground(ni, nj, hailncv)
  real, target :: wanted_air(ni, nk + 1, nj, re_s), wanted_ground(ni, nj, hailncv)
  type(wsm5_constants) :: c

#define A(name) air(:, :, :, name)
#define G(name) ground(:, :, name)
#define ALWAYS th=A(th), q=A(q), den=A(den), pii=A(pii), p=A(p), delz=A(delz), delt=90.0, g=real(c%g), \
  cpd=real(c%cpd), cpv=real(c%cpv), rd=real(c%rd), rv=real(c%rv), t0c=real(c%t0c), ep1=real(c%ep1), \
  ep2=real(c%ep2), qmin=real(c%qmin), xls=real(c%xls), xlv0=real(c%xlv0), xlf0=real(c%xlf0), \
  den0=real(c%den0), denr=real(c%denr), cliq=real(c%cliq), cice=real(c%cice), psat=real(c%psat), \
  rain=G(rain), rainncv=G(rainncv), sr=G(sr), snow=G(snow), snowncv=G(snowncv), has_reqc=1, has_reqi=1, \
  has_reqs=1, re_cloud=A(re_c), re_ice=A(re_i), re_snow=A(re_s), ids=1, ide=ni, jds=1, jde=nj, kds=1, \
  kde=nk+1, ims=1, ime=ni, jms=1, jme=nj, kms=1, kme=nk+1, its=2, ite=ni-1, jts=2, jte=nj-1, kts=1, kte=nk

  c = wsm5_wrf_constants()
  call prepare(WSM5_SCHEME_WSM3)
  call wsm3init(real(c%den0), real(c%denr), 100.0, real(c%cliq), real(c%cpv), .true.)
  call wsm3(ALWAYS, qci=A(qc), qrs=A(qr), w=A(w))
  call compare()
  call prepare(WSM5_SCHEME_WSM7)
  call wsm7init(real(c%den0), real(c%denr), 100.0, real(c%cliq), real(c%cpv), .true.)
  call wsm7(ALWAYS, qc=A(qc), qr=A(qr), qi=A(qi), qs=A(qs), qg=A(qg), qh=A(qh), &
            graupel=G(graupel), graupelncv=G(graupelncv), hail=G(hail), hailncv=G(hailncv), &
            refl_10cm=A(dbz), diagflag=.true., do_radar_ref=1)
  call compare()

contains

  type(c_ptr) function in_air(name)
    integer, intent(in) :: name
    in_air = c_loc(wanted_air(2, 1, 2, name))
  end function

  type(c_ptr) function on_ground(name)
    integer, intent(in) :: name
    on_ground = c_loc(wanted_ground(2, 2, name))
  end function

  subroutine prepare(scheme)
    integer(c_int), intent(in) :: scheme
    type(wsm5_state) :: s
    type(wsm5_error) :: error
    type(c_ptr) :: context
    integer :: k

    call random_number(air)
    call random_number(ground)
    air(:, :, :, q:qh) = 3e-3 * air(:, :, :, q:qh)
    A(w) = 10 * A(w) - 5
    A(pii) = A(pii) / 100 + 0.99
    A(delz) = A(delz) * 100 + 300
    do k = 1, nk + 1
      air(:, k, :, th) = 283 - 3 * k + 4 * air(:, k, :, th)
      air(:, k, :, p) = 9e4 - 3e3 * k + 1e3 * air(:, k, :, p)
    end do
    A(den) = A(p) / (287 * A(th) * A(pii))
    wanted_air = air
    wanted_ground = ground
    s = wsm5_state(precision=merge(WSM5_SINGLE, WSM5_DOUBLE, kind(air) == c_float), ni=ni - 2, nk=nk, nj=nj - 2, &
                   stride_k=ni, stride_j=ni * (nk + 1), surface_stride_j=ni, th=in_air(th), q=in_air(q), &
                   qc=in_air(qc), qr=in_air(qr), den=in_air(den), pii=in_air(pii), p=in_air(p), &
                   delz=in_air(delz), re_cloud=in_air(re_c), re_ice=in_air(re_i), re_snow=in_air(re_s), &
                   rain=on_ground(rain), rainncv=on_ground(rainncv), sr=on_ground(sr), &
                   snow=on_ground(snow), snowncv=on_ground(snowncv))
    if (scheme == WSM5_SCHEME_WSM3) then
      s%w = in_air(w)
    else
      s%qi = in_air(qi); s%qs = in_air(qs); s%qg = in_air(qg); s%qh = in_air(qh); s%refl_10cm = in_air(dbz)
      s%graupel = on_ground(graupel); s%graupelncv = on_ground(graupelncv)
      s%hail = on_ground(hail); s%hailncv = on_ground(hailncv)
    end if
    if (wsm5_create(wsm5_config(scheme=scheme), context, error) /= WSM5_OK) error stop "no context"
    if (wsm5_step(context, s, 90.0_c_double, error) /= WSM5_OK) error stop "no step"
    call wsm5_destroy(context)
  end subroutine

  subroutine compare()
    if (.not. (all(abs(air - wanted_air) <= 0) .and. all(abs(ground - wanted_ground) <= 0))) &
      error stop "not the bits of the plain interface"
  end subroutine

end program family_host

subroutine wrf_error_fatal(message)
  character(*), intent(in) :: message

  error stop message
end subroutine
