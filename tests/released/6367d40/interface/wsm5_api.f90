! The C interface of wsm5.h for Fortran, name for name; the header says what each part means.
! Every type starts with its defaults, as from its _INIT macro in C.
module wsm5_api
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_f_pointer, c_int, c_int64_t, &
                                         c_null_char, c_null_ptr, c_ptr, c_size_t
  implicit none
  private :: c_char, c_double, c_f_pointer, c_int, c_int64_t, c_null_char, c_null_ptr, c_ptr, &
             c_size_t, text_of_array, text_at

  integer, parameter :: WSM5_MIN_LEVELS = 3, WSM5_MAX_LEVELS = 512
  real(c_double), parameter :: WSM5_MAX_DT = 86400

  enum, bind(c)
    enumerator :: WSM5_OK = 0, WSM5_BAD_ARGUMENT, WSM5_BAD_VALUE, WSM5_BAD_FILE, &
                  WSM5_UNAVAILABLE, WSM5_OUT_OF_MEMORY, WSM5_DEVICE_ERROR
    enumerator :: WSM5_SCHEME_WRF4 = 0, WSM5_SCHEME_2008, WSM5_SCHEME_WSM6, WSM5_SCHEME_WSM6_HAIL
    enumerator :: WSM5_BACKEND_CPU = 0, WSM5_BACKEND_SCALAR, WSM5_BACKEND_AVX2, &
                  WSM5_BACKEND_AVX512, WSM5_BACKEND_NEON, WSM5_BACKEND_CUDA, WSM5_BACKEND_OPENCL
    enumerator :: WSM5_SINGLE = 0, WSM5_DOUBLE
    enumerator :: WSM5_HOST = 0, WSM5_DEVICE
  end enum

  type, bind(c) :: wsm5_error
    character(kind=c_char) :: message(1024) = c_null_char
  end type

  type, bind(c) :: wsm5_config
    integer(c_size_t) :: size = 32
    integer(c_int) :: scheme = WSM5_SCHEME_WRF4, backend = WSM5_BACKEND_CPU
    integer(c_int) :: threads = 0, device = 0, block_columns = 0, block_threads = 0
  end type

  type, bind(c) :: wsm5_constants
    real(c_double) :: g, rd, rv, t0c, den0, cpd, cpv, ep1, ep2, qmin
    real(c_double) :: xls, xlv0, xlf0, cliq, cice, psat, denr, dens
  end type

  ! Arrays are (i, k, j) and (i, j). Give c_loc of the tile's first cell.
  type, bind(c) :: wsm5_state
    integer(c_size_t) :: size = 576
    integer(c_int) :: precision = WSM5_SINGLE, memory = WSM5_HOST
    integer(c_int64_t) :: ni = 0, nk = 0, nj = 0
    integer(c_int64_t) :: stride_k = 0, stride_j = 0, surface_stride_j = 0
    type(c_ptr) :: th = c_null_ptr, q = c_null_ptr
    type(c_ptr) :: qc = c_null_ptr, qr = c_null_ptr, qi = c_null_ptr, qs = c_null_ptr
    type(c_ptr) :: den = c_null_ptr, pii = c_null_ptr, p = c_null_ptr, delz = c_null_ptr
    type(c_ptr) :: rain = c_null_ptr, rainncv = c_null_ptr, sr = c_null_ptr
    type(c_ptr) :: snow = c_null_ptr, snowncv = c_null_ptr
    type(c_ptr) :: refl_10cm = c_null_ptr
    type(c_ptr) :: re_cloud = c_null_ptr, re_ice = c_null_ptr, re_snow = c_null_ptr
    type(c_ptr) :: stream = c_null_ptr, buffer = c_null_ptr
    type(c_ptr) :: qg = c_null_ptr, graupel = c_null_ptr, graupelncv = c_null_ptr
    type(c_ptr) :: psmlt = c_null_ptr, pimlt = c_null_ptr, pihmf = c_null_ptr
    type(c_ptr) :: pihtf = c_null_ptr, praut = c_null_ptr, pracw = c_null_ptr
    type(c_ptr) :: prevp = c_null_ptr, psacw = c_null_ptr, psaut = c_null_ptr
    type(c_ptr) :: psaci = c_null_ptr, pidep = c_null_ptr, psdep = c_null_ptr
    type(c_ptr) :: pigen = c_null_ptr, pcond = c_null_ptr, rain_fall = c_null_ptr
    type(c_ptr) :: snow_fall = c_null_ptr, ice_fall = c_null_ptr, heating = c_null_ptr
    type(c_ptr) :: psfrz = c_null_ptr, psacw_r = c_null_ptr, pgmlt = c_null_ptr
    type(c_ptr) :: pgfrz = c_null_ptr, pgacw = c_null_ptr, paacw_r = c_null_ptr
    type(c_ptr) :: pgaci = c_null_ptr, praci_s = c_null_ptr, praci_g = c_null_ptr
    type(c_ptr) :: piacr_s = c_null_ptr, piacr_g = c_null_ptr, psacr_s = c_null_ptr
    type(c_ptr) :: psacr_g = c_null_ptr, pgacr = c_null_ptr, pracs = c_null_ptr
    type(c_ptr) :: pgaut = c_null_ptr, pgdep = c_null_ptr, pseml = c_null_ptr
    type(c_ptr) :: pgeml = c_null_ptr, psevp = c_null_ptr, pgevp = c_null_ptr
    type(c_ptr) :: graupel_fall = c_null_ptr
  end type

  type, bind(c) :: wsm5_info
    integer(c_size_t) :: size = 544
    integer(c_int) :: backend = WSM5_BACKEND_CPU, threads = 0, architecture = 0
    integer(c_int) :: block_columns = 0, block_threads = 0
    character(kind=c_char) :: device_name(256) = c_null_char, block_source(256) = c_null_char
  end type

  ! A Fortran string from a C string: a member such as error%message, or a function's result.
  interface wsm5_text
    module procedure text_of_array, text_at
  end interface

  interface
    integer(c_int) function wsm5_create(config, context, error) bind(c)
      import
      type(wsm5_config), intent(in) :: config
      type(c_ptr), intent(out) :: context
      type(wsm5_error), intent(inout) :: error
    end function

    subroutine wsm5_destroy(context) bind(c)
      import
      type(c_ptr), value :: context
    end subroutine

    integer(c_int) function wsm5_set_constants(context, constants, error) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_constants), intent(in) :: constants
      type(wsm5_error), intent(inout) :: error
    end function

    ! In these two, the name ends with c_null_char.
    integer(c_int) function wsm5_scale_process(context, name, factor, error) bind(c)
      import
      type(c_ptr), value :: context
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), value :: factor
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_set_parameter(context, name, value, error) bind(c)
      import
      type(c_ptr), value :: context
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), value :: value
      type(wsm5_error), intent(inout) :: error
    end function

    subroutine wsm5_clear_levers(context) bind(c)
      import
      type(c_ptr), value :: context
    end subroutine

    integer(c_int) function wsm5_step(context, state, dt, error) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_state), intent(in) :: state
      real(c_double), value :: dt
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_check(context, state, dt, error) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_state), intent(in) :: state
      real(c_double), value :: dt
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_describe(context, precision, nk, info, error) bind(c)
      import
      type(c_ptr), value :: context
      integer(c_int), value :: precision
      integer(c_int64_t), value :: nk
      type(wsm5_info), intent(inout) :: info
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_step_timed(context, state, dt, seconds, error) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_state), intent(in) :: state
      real(c_double), value :: dt
      real(c_double), intent(out) :: seconds
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_device_allocate(context, like, on_device, error) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_state), intent(in) :: like
      type(wsm5_state), intent(inout) :: on_device
      type(wsm5_error), intent(inout) :: error
    end function

    subroutine wsm5_device_free(context, on_device) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_state), intent(inout) :: on_device
    end subroutine

    integer(c_int) function wsm5_pin(context, array, bytes, error) bind(c)
      import
      type(c_ptr), value :: context, array
      integer(c_size_t), value :: bytes
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_unpin(context, array, error) bind(c)
      import
      type(c_ptr), value :: context, array
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_upload(context, from, on_device, error) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_state), intent(in) :: from, on_device
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_download(context, on_device, on_host, error) bind(c)
      import
      type(c_ptr), value :: context
      type(wsm5_state), intent(in) :: on_device, on_host
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_device_count(count, error) bind(c)
      import
      integer(c_int), intent(out) :: count
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_describe_device(backend, device, info, error) bind(c)
      import
      integer(c_int), value :: backend, device
      type(wsm5_info), intent(inout) :: info
      type(wsm5_error), intent(inout) :: error
    end function

    type(c_ptr) function wsm5_version() bind(c)
      import
    end function

    type(c_ptr) function wsm5_status_message(status) bind(c)
      import
      integer(c_int), value :: status
    end function

    type(c_ptr) function wsm5_scheme_name(scheme) bind(c)
      import
      integer(c_int), value :: scheme
    end function

    type(c_ptr) function wsm5_backend_name(backend) bind(c)
      import
      integer(c_int), value :: backend
    end function

    ! In these two, the name ends with c_null_char.
    integer(c_int) function wsm5_scheme_from_name(name, scheme, error) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(inout) :: scheme
      type(wsm5_error), intent(inout) :: error
    end function

    integer(c_int) function wsm5_backend_from_name(name, backend, error) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(inout) :: backend
      type(wsm5_error), intent(inout) :: error
    end function
  end interface

contains

  ! A copy, which the caller may change.
  function wsm5_wrf_constants() result(constants)
    type(wsm5_constants) :: constants
    type(wsm5_constants), pointer :: in_library
    interface
      type(c_ptr) function address() bind(c, name="wsm5_wrf_constants")
        import :: c_ptr
      end function
    end interface

    call c_f_pointer(address(), in_library)
    constants = in_library
  end function

  function text_of_array(letters) result(text)
    character(kind=c_char), intent(in) :: letters(*)
    character(len=:), allocatable :: text
    integer :: length

    length = 0
    do while (letters(length + 1) /= c_null_char)
      length = length + 1
    end do
    text = transfer(letters(:length), repeat(" ", length))
  end function

  function text_at(address) result(text)
    type(c_ptr), intent(in) :: address
    character(len=:), allocatable :: text
    character(kind=c_char), pointer, contiguous :: letters(:)

    call c_f_pointer(address, letters, [huge(0)])
    text = text_of_array(letters)
  end function

end module wsm5_api
