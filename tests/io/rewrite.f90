! rewrite IN OUT ENDIAN REAL_SIZE: copies a snapshot through the compiler's own unformatted I/O.
! The size of the record lengths and the splitting of records come from the compiler's flags.
program rewrite
  use, intrinsic :: iso_fortran_env, only: int32, real32, real64
  implicit none
  character(4096) :: from, to, endian, real_size
  integer(int32) :: bounds(18), length
  real(real32), allocatable :: values(:)
  integer :: input, output, status

  call get_command_argument(1, from)
  call get_command_argument(2, to)
  call get_command_argument(3, endian)
  call get_command_argument(4, real_size)
  ! The input is read as a stream, since the flags would apply to its records too.
  open (newunit=input, file=from, form='unformatted', access='stream', convert='big_endian', status='old')
  open (newunit=output, file=to, form='unformatted', convert=trim(endian)//'_endian', status='replace')

  read (input) length, bounds, length
  write (output) bounds
  do
    read (input, iostat=status) length
    if (status /= 0) exit
    allocate (values(length/4))
    read (input) values, length
    if (real_size == '8') then
      write (output) real(values, real64)
    else
      write (output) values
    end if
    deallocate (values)
  end do
  close (output)
end program rewrite
