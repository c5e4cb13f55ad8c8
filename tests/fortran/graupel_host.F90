! A host that calls WSM6 as WRF and MPAS do, and must get the driver's OUT and DIAG.
!
!     graupel_host FORM HAIL_OPT IN OUT DIAG
program graupel_host
  use module_mp_wsm6
  use mp_wsm6
  use model_state
  implicit none

  ! These clash, and fail the build, if the modules export more than their names.
  integer, parameter :: kind_phys = 0, message_length = 0, stop_model = 0
  real, parameter :: usual_limits(6) = [2.49e-6, 4.99e-6, 9.99e-6, 50e-6, 125e-6, 999e-6]
  type(model), target :: m, expected
  character(4096) :: errmsg
  real :: limits(6) = usual_limits
  real, allocatable, save :: produced(:, :, :, :)
  integer :: hail_opt, errflg = -1, row

  m = read_input(argument(3), levels_below=0)
  expected = m
  call read_results(expected, argument(4), argument(5))
  errmsg = argument(2)
  read (errmsg, *) hail_opt
  produced = m%diagnostics
  if (argument(1) == "wrf4.3") then
    call wsm6init(m%den0, m%denr, 100.0, m%cliq, m%cpv, hail_opt, .true.)
  else if (argument(1) /= "no-init") then
    call mp_wsm6_init(den0=m%den0, denr=m%denr, dens=100.0, cl=m%cliq, cpv=m%cpv, &
                      hail_opt=hail_opt, errmsg=errmsg, errflg=errflg)
    if (errflg /= 0) error stop "errflg"
  end if
  call expect_for(argument(1))

  !$omp parallel do num_threads(3)
  do row = m%patch%js, m%patch%je
    call step_row(argument(1), row)
  end do
  if (argument(1) == "mpas") call reflect_columns()
  if (.not. same_bits(m, expected)) error stop "not the driver's bits"
  if (argument(1) == "chem") then
    associate (t => m%patch)
      if (.not. all(abs(produced(t%is:t%ie, t%ks:t%ke, t%js:t%je, :2)) <= 0)) error stop "not zero"
    end associate
  end if

contains

  recursive function argument(position)
    integer, intent(in) :: position
    character(4096) :: argument

    call get_command_argument(position, argument)
  end function

  subroutine expect_for(form)
    character(*), intent(in) :: form
    integer :: n

    select case (form)
    case ("bare")
      expected%ground(:, :, snow:) = m%ground(:, :, snow:)
      expected%diagnostics = m%diagnostics
    case ("stale")
      limits(2) = transfer([m%patch%ks, 0], limits(2))
    case ("high-limit")
      limits(6) = 2e-3
    case ("own-limits")
      limits = [3e-6, 1e-6, 40e-6, 8e-6, 60e-6, 200e-6]
      do n = 1, 3
        associate (r => expected%diagnostics(m%patch%is:m%patch%ie, m%patch%ks:m%patch%ke, &
                                             m%patch%js:m%patch%je, refl_10cm + n))
          r = merge(limits(n), max(min(r, limits(n + 3)), limits(n)), r <= usual_limits(n))
        end associate
      end do
    end select
  end subroutine

  ! The arguments that every host passes, and those that only some do.
#define AIR(name) m%air(:, :, :, name)
#define GROUND(name) m%ground(:, :, name)
#define DIAGNOSTIC(name) m%diagnostics(:, :, :, name)
#define ALWAYS th=AIR(th), q=AIR(q), qc=AIR(qc), qr=AIR(qr), qi=AIR(qi), qs=AIR(qs), qg=AIR(qg), \
  den=AIR(den), pii=AIR(pii), p=AIR(p), delz=AIR(delz), delt=m%delt, g=m%g, cpd=m%cpd, cpv=m%cpv, \
  rd=m%rd, rv=m%rv, t0c=m%t0c, ep1=m%ep1, ep2=m%ep2, qmin=m%qmin, xls=m%xls, xlv0=m%xlv0, \
  xlf0=m%xlf0, den0=m%den0, denr=m%denr, cliq=m%cliq, cice=m%cice, psat=m%psat, \
  rain=GROUND(rain), rainncv=GROUND(rainncv), sr=GROUND(sr), has_reqc=1, has_reqi=1, \
  re_cloud=DIAGNOSTIC(re_cloud), re_ice=DIAGNOSTIC(re_ice), re_snow=DIAGNOSTIC(re_snow), \
  ids=d%is, ide=d%ie, jds=d%js, jde=d%je, kds=d%ks, kde=d%ke, ims=b%is, ime=b%ie, jms=b%js, \
  jme=b%je, kms=b%ks, kme=b%ke, its=t%is, ite=t%ie, jts=j, jte=j, kts=t%ks, kte=t%ke
#define TOTALS snow=GROUND(snow), snowncv=GROUND(snowncv), graupel=GROUND(graupel), \
  graupelncv=GROUND(graupelncv)
#define RADAR refl_10cm=DIAGNOSTIC(refl_10cm), diagflag=.true., do_radar_ref=1
#define NEWER re_qc_bg=limits(1), re_qi_bg=limits(2), re_qs_bg=limits(3), re_qc_max=limits(4), \
  re_qi_max=limits(5), re_qs_max=limits(6), errmsg=message, errflg=flag

  recursive subroutine step_row(form, j)
    character(*), intent(in) :: form
    integer, intent(in) :: j
    character(256) :: message
    integer :: flag

    flag = -1
    associate (d => m%domain, b => m%memory, t => m%patch)
      select case (form)
      case ("wrf4.3")
        call wsm6(ALWAYS, TOTALS, RADAR, has_reqs=2)
        flag = 0
      case ("bare")
        call wsm6(ALWAYS, NEWER, has_reqs=2)
      case ("mpas")
        call wsm6(ALWAYS, TOTALS, NEWER, has_reqs=1)
      case ("chem", "wet-scavenging")
        call wsm6(ALWAYS, TOTALS, RADAR, NEWER, has_reqs=1, wetscav_on=form /= "chem", &
                  evapprod=produced(:, :, :, 1), rainprod=produced(:, :, :, 2))
      case default
        call wsm6(ALWAYS, TOTALS, RADAR, NEWER, has_reqs=1)
      end select
    end associate
    if (flag /= 0) error stop "errflg"
  end subroutine

  ! The host rounds its own temperature, so this is close to the step's reflectivity, not equal.
  subroutine reflect_columns()
    real :: dbz(m%patch%ks:m%patch%ke), air(m%patch%ks:m%patch%ke, qg)
    integer :: i, j

    do j = m%patch%js, m%patch%je
      do i = m%patch%is, m%patch%ie
        air = m%air(i, m%patch%ks:m%patch%ke, j, :)
        associate (wanted => expected%diagnostics(i, m%patch%ks:m%patch%ke, j, refl_10cm))
          call refl10cm_wsm6(air(:, q), air(:, qr), air(:, qs), air(:, qg), air(:, th) * air(:, pii), &
                             air(:, p), dbz, m%patch%ks, m%patch%ke)
if (.not. all(abs(dbz - wanted) < 1e-3)) error stop "not the driver's reflectivity"
          m%diagnostics(i, m%patch%ks:m%patch%ke, j, refl_10cm) = wanted
        end associate
      end do
    end do
  end subroutine

end program graupel_host

subroutine wrf_error_fatal(message)
  character(*), intent(in) :: message

  print '(2a)', "FATAL: ", message
  error stop 1
end subroutine

subroutine get_current_time_string(text)
  character(*), intent(out) :: text

  text = "2001-02-03_04:05:06"
end subroutine

subroutine get_current_grid_name(text)
  character(*), intent(out) :: text

  text = "d07"
end subroutine
