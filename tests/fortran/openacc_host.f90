! A model whose state lives on the GPU. It must get the driver's OUT and DIAG.
!
!     openacc_host IN OUT DIAG [gpu]    without a GPU, OpenACC works on the host
program openacc_host
  use, intrinsic :: iso_c_binding, only: c_int, c_intptr_t
  use openacc
  use module_mp_wsm6
  use model_state
  implicit none
  interface
    integer(c_intptr_t) function stream_of(queue) bind(c, name="acc_get_cuda_stream")
      import :: c_int, c_intptr_t
      integer(c_int), value :: queue
    end function
  end interface
  type(model) :: m, start, expected
  character(4096) :: paths(3)
  logical :: on_gpu
  integer :: n

  do n = 1, size(paths)
    call get_command_argument(n, paths(n))
  end do
  on_gpu = acc_get_device_type() /= acc_device_host
  if (command_argument_count() > 3 .and. .not. on_gpu) then
    print *, "skipped: OpenACC finds no GPU"
    stop 77
  end if
  start = read_input(paths(1), levels_below=0)
  expected = start
  call read_results(expected, paths(2), paths(3))
  call wsm6init(start%den0, start%denr, 100.0, start%cliq, start%cpv, 0, .true.)
  do n = 1, 2
    m = start
    call run(m%air, m%ground, m%diagnostics, size(m%air), is_async=on_gpu .and. n == 1)
    if (.not. same_bits(m, expected)) error stop "not the driver's bits"
  end do

contains

  ! The state arrives on the queue just before the step, which would miss it on any other.
  subroutine run(air, ground, diagnostics, length, is_async)
    real, contiguous, intent(inout) :: air(:, :, :, :), ground(:, :, :), diagnostics(:, :, :, :)
    integer, intent(in) :: length
    logical, intent(in) :: is_async
    real, allocatable :: staged(:, :, :, :)
    integer(c_intptr_t), allocatable :: stream

    allocate (staged, source=air)
    air = 0
    !$acc data copyin(staged) copy(air, ground, diagnostics)
    call dynamics(staged, air, length)
    if (is_async) allocate (stream, source=stream_of(1))
    if (.not. is_async) call acc_wait(1)
    !$acc host_data use_device(air, ground, diagnostics)
    call microphysics(air, ground, diagnostics, shape(air), stream)
    !$acc end host_data
    !$acc wait(1)
    !$acc end data
  end subroutine

  subroutine dynamics(from, to, length)
    integer, intent(in) :: length
    real, intent(in) :: from(length)
    real, intent(out) :: to(length)
    integer :: cell

    !$acc parallel loop present(from, to) async(1)
    do cell = 1, length
      to(cell) = from(cell)
    end do
  end subroutine

  subroutine microphysics(a, g, d, n, stream)
    integer, intent(in) :: n(4)
    real, intent(inout) :: a(n(1), n(2), n(3), *), g(n(1), n(3), *), d(n(1), n(2), n(3), *)
    integer(c_intptr_t), intent(in), optional :: stream

    associate (o => m%domain, b => m%memory, t => m%patch)
      call wsm6(a(1, 1, 1, th), a(1, 1, 1, q), a(1, 1, 1, qc), a(1, 1, 1, qr), a(1, 1, 1, qi), &
                a(1, 1, 1, qs), a(1, 1, 1, qg), a(1, 1, 1, den), a(1, 1, 1, pii), a(1, 1, 1, p), &
                a(1, 1, 1, delz), m%delt, m%g, m%cpd, m%cpv, m%rd, m%rv, m%t0c, m%ep1, m%ep2, m%qmin, &
                m%xls, m%xlv0, m%xlf0, m%den0, m%denr, m%cliq, m%cice, m%psat, &
                g(1, 1, rain), g(1, 1, rainncv), g(1, 1, snow), g(1, 1, snowncv), g(1, 1, sr), &
                d(1, 1, 1, refl_10cm), .true., 1, g(1, 1, graupel), g(1, 1, graupelncv), 1, 1, 1, &
                d(1, 1, 1, re_cloud), d(1, 1, 1, re_ice), d(1, 1, 1, re_snow), &
                o%is, o%ie, o%js, o%je, o%ks, o%ke, b%is, b%ie, b%js, b%je, b%ks, b%ke, &
                t%is, t%ie, t%js, t%je, t%ks, t%ke, stream=stream)
    end associate
  end subroutine
end program
