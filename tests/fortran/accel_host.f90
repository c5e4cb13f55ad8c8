! Calls WSM5 as a WRF that is built with _ACCEL does: with nothing of the diagnostics.
!
!     accel_host IN OUT DIAG    must give the driver's OUT
program accel_host
  use module_mp_wsm5
  use model_state
  implicit none
  type(model) :: m, expected
  character(4096) :: paths(3)
  integer :: n

  do n = 1, size(paths)
    call get_command_argument(n, paths(n))
  end do
  m = read_input(paths(1), levels_below=0)
  expected = m
  call read_results(expected, paths(2), paths(3))
  expected%diagnostics = m%diagnostics

  call wsm5init(m%den0, m%denr, 100.0, m%cliq, m%cpv, .true.)
  associate (a => m%air, g => m%ground, d => m%domain, b => m%memory, t => m%patch)
    call wsm5(a(:, :, :, th), a(:, :, :, q), a(:, :, :, qc), a(:, :, :, qr), a(:, :, :, qi), &
              a(:, :, :, qs), a(:, :, :, den), a(:, :, :, pii), a(:, :, :, p), a(:, :, :, delz), &
              m%delt, m%g, m%cpd, m%cpv, m%rd, m%rv, m%t0c, m%ep1, m%ep2, m%qmin, &
              m%xls, m%xlv0, m%xlf0, m%den0, m%denr, m%cliq, m%cice, m%psat, &
              g(:, :, rain), g(:, :, rainncv), g(:, :, snow), g(:, :, snowncv), g(:, :, sr), &
              ids=d%is, ide=d%ie, jds=d%js, jde=d%je, kds=d%ks, kde=d%ke, &
              ims=b%is, ime=b%ie, jms=b%js, jme=b%je, kms=b%ks, kme=b%ke, &
              its=t%is, ite=t%ie, jts=t%js, jte=t%je, kts=t%ks, kte=t%ke)
  end associate
  if (.not. same_bits(m, expected)) error stop "not the driver's bits"
end program
