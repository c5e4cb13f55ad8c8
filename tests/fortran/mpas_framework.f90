! As much of MPAS's log as the modules use.
module mpas_derived_types
  implicit none
  integer, parameter :: MPAS_LOG_OUT = 1, MPAS_LOG_ERR = 2, MPAS_LOG_CRIT = 3
end module

module mpas_log
  use mpas_derived_types
  implicit none
contains
  recursive subroutine mpas_log_write(line, kind)
    character(*), intent(in) :: line
    integer, intent(in) :: kind

    if (len(line) > 512) error stop "too long for the log"
    print '("log ", i0, ": ", a)', kind, line
    if (kind == MPAS_LOG_CRIT) error stop 7
  end subroutine
end module
