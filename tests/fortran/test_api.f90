! Calls every function of wsm5_api. A member that had slipped from its place in wsm5.h would show
! as a wrong value, a wrong name in a message, or other bits than the driver's.
!
!     test_api IN OUT DIAG
program test_api
  use, intrinsic :: iso_c_binding
  use model_state
  use wsm5_api
  implicit none

  character(4096) :: paths(3)
  type(wsm5_error) :: error
  integer :: n

  do n = 1, 3
    call get_command_argument(n, paths(n))
  end do
  call test_sizes()
  call test_names()
  call test_refusals()
  call test_step()

contains

  subroutine check(passed, what)
    logical, intent(in) :: passed
    character(*), intent(in) :: what

    if (passed) return
    print '(4a)', "failed: ", what, "; last message: ", wsm5_text(error%message)
    error stop 1
  end subroutine

  subroutine test_sizes()
    type(wsm5_config) :: config
    type(wsm5_state) :: state
    type(wsm5_info) :: info
    type(wsm5_constants) :: constants

    call check(config%size == c_sizeof(config), "size of a config")
    call check(state%size == c_sizeof(state), "size of a state")
    call check(info%size == c_sizeof(info), "size of an info")
    constants = wsm5_wrf_constants()
    call check(nint(constants%rd) == 287 .and. nint(constants%dens) == 100, "constants")
  end subroutine

  subroutine test_names()
    integer(c_int) :: found

    found = -1
    call check(verify(wsm5_text(wsm5_version()), "0123456789.") == 0, "version")
    call check(index(wsm5_text(wsm5_status_message(WSM5_OUT_OF_MEMORY)), "memory") > 0, "status")
    call check(wsm5_text(wsm5_scheme_name(WSM5_SCHEME_2008)) == "2008", "scheme name")
    call check(wsm5_text(wsm5_backend_name(WSM5_BACKEND_CUDA)) == "cuda", "back end name")
    call check(wsm5_scheme_from_name("wrf4"//c_null_char, found, error) == WSM5_OK, "scheme")
    call check(found == WSM5_SCHEME_WRF4, "scheme found")
    call check(wsm5_backend_from_name("avx2"//c_null_char, found, error) == WSM5_OK, "back end")
    call check(found == WSM5_BACKEND_AVX2, "back end found")
  end subroutine

  subroutine test_refusals()
    type(c_ptr) :: context
    type(wsm5_state) :: state, on_device
    integer(c_int) :: count, status
    real(c_float), target :: array(4)

    call check(wsm5_create(wsm5_config(threads=-1), context, error) == WSM5_BAD_ARGUMENT, "threads")
    call check(index(wsm5_text(error%message), "thread") > 0, "message about threads")
    status = wsm5_device_count(count, error)
    call check(status == merge(WSM5_OK, WSM5_UNAVAILABLE, count > 0), "device count")

    call check(wsm5_create(wsm5_config(), context, error) == WSM5_OK, "create")
    call check(wsm5_device_allocate(context, state, on_device, error) /= WSM5_OK, "no device")
    call check(wsm5_upload(context, state, on_device, error) /= WSM5_OK, "no upload")
    call check(wsm5_download(context, on_device, state, error) /= WSM5_OK, "no download")
    call check(wsm5_pin(context, c_loc(array), c_sizeof(array), error) == WSM5_OK, "pin")
    call check(wsm5_pin(context, c_loc(array), 0_c_size_t, error) /= WSM5_OK, "nothing to pin")
    call check(wsm5_unpin(context, c_loc(array), error) == WSM5_OK, "unpin")
    call wsm5_device_free(context, on_device)
    call wsm5_destroy(context)
  end subroutine

  function patch_of(m) result(s)
    type(model), intent(in), target :: m
    type(wsm5_state) :: s
    type(c_ptr) :: air(delz), ground(snowncv), diagnostics(re_snow)
    integer :: field

    associate (t => m%patch)
      air = [(c_loc(m%air(t%is, t%ks, t%js, field)), field = 1, delz)]
      ground = [(c_loc(m%ground(t%is, t%js, field)), field = 1, snowncv)]
      diagnostics = [(c_loc(m%diagnostics(t%is, t%ks, t%js, field)), field = 1, re_snow)]
      s = wsm5_state(ni=t%ie - t%is + 1, nk=t%ke - t%ks + 1, nj=t%je - t%js + 1, &
                     stride_k=size(m%air, 1), stride_j=size(m%air, 1) * size(m%air, 2), &
                     surface_stride_j=size(m%ground, 1), th=air(th), q=air(q), qc=air(qc), &
                     qr=air(qr), qi=air(qi), qs=air(qs), den=air(den), pii=air(pii), p=air(p), &
                     delz=air(delz), rain=ground(rain), rainncv=ground(rainncv), sr=ground(sr), &
                     snow=ground(snow), snowncv=ground(snowncv), &
                     refl_10cm=diagnostics(refl_10cm), re_cloud=diagnostics(re_cloud), &
                     re_ice=diagnostics(re_ice), re_snow=diagnostics(re_snow))
    end associate
  end function

  subroutine test_step()
    type(model), target :: m, timed, expected
    type(c_ptr) :: context
    type(wsm5_info) :: info
    type(wsm5_state) :: state
    real, allocatable, target :: evaporation(:, :, :)
    real(c_double) :: dt, seconds

    m = read_input(paths(1), levels_below=0)
    timed = m
    expected = m
    call read_results(expected, paths(2), paths(3))
    dt = m%delt

    call check(wsm5_create(wsm5_config(backend=WSM5_BACKEND_SCALAR, threads=1), context, error) &
               == WSM5_OK, "create")
    call check(wsm5_describe(context, WSM5_SINGLE, 30_c_int64_t, info, error) == WSM5_OK, "describe")
    call check(info%backend == WSM5_BACKEND_SCALAR .and. info%threads == 1, "description")
    call check(wsm5_set_constants(context, wsm5_constants( &
               g=m%g, rd=m%rd, rv=m%rv, t0c=m%t0c, den0=m%den0, cpd=m%cpd, cpv=m%cpv, ep1=m%ep1, &
               ep2=m%ep2, qmin=m%qmin, xls=m%xls, xlv0=m%xlv0, xlf0=m%xlf0, cliq=m%cliq, &
               cice=m%cice, psat=m%psat, denr=m%denr, dens=100), error) == WSM5_OK, "constants")
    call check(wsm5_check(context, patch_of(m), dt, error) == WSM5_OK, "check")
    call check(wsm5_step(context, patch_of(m), dt, error) == WSM5_OK, "step")
    call check(same_bits(m, expected), "bits")
    call check(wsm5_scale_process(context, "prevp"//c_null_char, 0d0, error) == WSM5_OK, "scale")
    call check(wsm5_set_parameter(context, "n0r"//c_null_char, 4d6, error) == WSM5_OK, "set")
    associate (low => lbound(m%air), high => ubound(m%air))
      allocate (evaporation(low(1):high(1), low(2):high(2), low(3):high(3)), source=1.0)
    end associate
    state = patch_of(m)
    state%prevp = c_loc(evaporation(m%patch%is, m%patch%ks, m%patch%js))
    call check(wsm5_step(context, state, dt, error) == WSM5_OK, "rates")
    call check(count(abs(evaporation) <= 0) == state%ni * state%nk * state%nj, "no evaporation")
    call wsm5_clear_levers(context)
    call check(wsm5_step_timed(context, patch_of(timed), dt, seconds, error) == WSM5_OK, "timed")
    call check(same_bits(timed, expected) .and. seconds > 0, "timed bits")

    m%air(m%patch%is, m%patch%ks, m%patch%js, delz) = -1
    call check(wsm5_check(context, patch_of(m), dt, error) == WSM5_BAD_VALUE, "bad value")
    call check(index(wsm5_text(error%message), "delz") > 0, "message about delz")
    call wsm5_destroy(context)
  end subroutine

end program test_api
